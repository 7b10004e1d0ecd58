import { judge } from "../../support/judge.js";

export const CLAUDE = ".mcp.json";
export const VSCODE = ".vscode/mcp.json";
export const GEMINI = ".gemini/settings.json";
export const CODEX = ".codex/config.toml";
export const KIRO = ".kiro/settings/mcp.json";
export const OPENCODE = "opencode.jsonc";

const textOf = (content) =>
  content === null || typeof content === "string" ? content : JSON.stringify(content, null, 2);

/** The report on a branch that edits one file. Null stands for no file. */
export const edit = (path, before, after, more = {}) =>
  judge({ base: { ...more, [path]: textOf(before) }, head: { [path]: textOf(after) } });

/** The changes that bear on authority, as "authority kind name", or "authority pointer" where no capability moved. */
export const shiftsIn = ({ cards }) =>
  cards
    .flatMap(({ changes }) => changes)
    .filter(({ authority }) => authority !== "same")
    .map(
      ({ authority, capability, pointer }) =>
        `${authority} ${capability ? `${capability.kind} ${capability.name}` : pointer}`,
    )
    .sort();

export const isGated = ({ approval }) => approval.required > 0;
export const anyWaits = (shifts) => shifts.some((shift) => !shift.startsWith("narrows"));
