/** Why a file cannot be read. */
export class FileFault extends Error {
  constructor(
    readonly rule: "file/syntax" | "file/duplicate-key" | "file/limit",
    message: string,
    readonly help: string,
    /** Into the decoded text. */
    readonly offset = 0,
  ) {
    super(message);
  }
}

const IF_NO_CARD = "If this file is no card, list it under `exclude` in the policy.";

export const pastLimit = (what: string, advice: string, offset = 0): FileFault =>
  new FileFault("file/limit", `This file is past a limit: ${what}.`, `${advice} ${IF_NO_CARD}`, offset);

export const duplicateKey = (quotedKey: string, offset: number): FileFault =>
  new FileFault(
    "file/duplicate-key",
    `The key ${quotedKey} stands twice, and programs differ on which one counts.`,
    "Keep one of the two.",
    offset,
  );
