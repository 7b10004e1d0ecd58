import { Api } from "../github/api.js";
import { parentsOn } from "../github/parents.js";
import type { ParentSource } from "../model/parents.js";

/** A public repository can be read with no token, so a missing one is no error here. */
export function connect(): ParentSource {
  const { GITHUB_API_URL: url, GITHUB_TOKEN: token = "" } = process.env;
  // Someone is waiting at a terminal, so a rate limit is reported and not waited out.
  const api = new Api((url || "https://api.github.com").replace(/\/$/, ""), token, "", { waitingMs: 10_000 });
  return parentsOn(api, { advice: "Set GITHUB_TOKEN to a token with `contents: read` on that repository." });
}
