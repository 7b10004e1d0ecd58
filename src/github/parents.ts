import type { ParentSource, RemoteFile, Unreadable } from "../model/parents.js";
import { remember } from "../model/collections.js";
import { quote } from "../text/words.js";
import { ApiError, type Api } from "./api.js";

const READ_CONTENTS = "contents: read";

interface Content {
  type?: string;
  encoding?: string;
  content?: string;
}

export interface ParentAccess {
  /** A sentence that tells the user of this shell how to give it access to a private repository. */
  advice: string;
  imposed?: string;
}

/** GitHub gives one answer for a missing file and for a hidden repository, so a second request tells them apart. */
async function whyAbsent(api: Api, { repository, ref }: RemoteFile, advice: string): Promise<Unreadable> {
  return (await api.find(`/repos/${repository}`, READ_CONTENTS))
    ? { absent: true, reason: `The repository has no such file at ${quote(ref)}.`, help: "Check the path and the ref." }
    : {
        absent: true,
        reason: `${quote(repository)} does not exist, or it is private and this run has no token that can read it.`,
        help: advice,
      };
}

async function fetchFile(
  api: Api,
  file: RemoteFile,
  { advice, imposed }: ParentAccess,
): Promise<Uint8Array | Unreadable> {
  const { repository, path, ref } = file;
  const query = ref === "HEAD" ? "" : `?ref=${encodeURIComponent(ref)}`;
  const url = `/repos/${repository}/contents/${path.split("/").map(encodeURIComponent).join("/")}${query}`;
  try {
    const found = await api.find<Content>(url, READ_CONTENTS);
    // Most owners have no policy, and no job should spend a second request on learning why.
    if (!found && imposed === `${repository}/${path}@${ref}`)
      return { absent: true, reason: "There is no such file, or it is hidden.", help: advice };
    if (!found) return await whyAbsent(api, file, advice);
    // Above 1 MB GitHub sends empty content, which must not be taken for an empty policy.
    if (found.type === "file" && found.encoding === "base64" && found.content !== undefined)
      return Buffer.from(found.content, "base64");
    return { reason: "It is not a regular file of at most 1 MB.", help: "Name the file itself." };
  } catch (error) {
    // A fault that may pass is thrown on, so that the run can be tried again. So is a stale token of the bot, which renews it.
    if (!(error instanceof ApiError && (error.denied || (error.status === 401 && imposed === undefined)))) throw error;
    return { reason: error.message, help: advice };
  }
}

/** Reads policies of other repositories. Each file is read once, so that a whole run sees one state of it. */
export function parentsOn(api: Api, access: ParentAccess): ParentSource {
  const files = new Map<string, Promise<Uint8Array | Unreadable>>();
  return {
    imposed: access.imposed,
    read: (file) => remember(files, JSON.stringify(file), () => fetchFile(api, file, access)),
  };
}

/** Where the owner's policy is. The repository that holds it reads it from its base branch, which also guards it. */
export function ownersPolicyFor(name: string): string {
  const [owner, repository] = name.split("/");
  return repository === ".github" ? "./cardwarden.yml" : `${owner}/.github/cardwarden.yml@HEAD`;
}
