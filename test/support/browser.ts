import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const executablePath =
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

/** Browser tests are skipped on a machine without chromium, but never in CI. */
export const NO_BROWSER = !executablePath && process.env.CI !== "true";

/** The options with which to launch chromium, which keep it off the network. */
export const BROWSER = {
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
