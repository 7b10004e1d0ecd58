export const CLAUDE_FILE = /(?:^|\/)\.claude\/settings(?:\.local)?\.json$/i;
export const CODEX_FILE = /(?:^|\/)\.codex\/config\.toml$/i;
export const GEMINI_FILE = /(?:^|\/)\.gemini\/settings\.json$/i;
/** A plugin's hooks, and Codex's. */
export const HOOKS_FILE = /(?:^|\/)(?:hooks|\.codex)\/hooks\.json$/i;
