import { FRAMEWORKS } from "../../kit/code/frameworks.js";
import type { Detector } from "../../model/format.js";
import { anyOf } from "../../syntaxes/code/language.js";
import { languageOf } from "../../syntaxes/languages.js";
import { inCode } from "../in-code.js";
import { unreadable } from "./unreadable.js";

/** Matches where one of these builders is called, subclassed, passed on or imported under another name. */
const useOf = (builders: readonly string[]): RegExp =>
  new RegExp(`\\b${anyOf(builders)}(?:[(<[)]| as |[,:] ?\\w+ ?[=}]| \\{)`);
// Many files call some `compile`, so a graph's is found by its `interrupt_before` and not by its name.
const BUILT_BY_IMPORT = FRAMEWORKS.filter(({ builders }) => !builders.includes("compile"));
const USES = BUILT_BY_IMPORT.map(({ builders, packages }) => ({ use: useOf(builders), packages }));

/** These calls are worth a look in any file, since the framework may come through a module of the team's own. */
const TELLING_CALL =
  /\b(?:[A-Z]\w{0,40})?Agent(?:\.create)?[(<[]|\bcreate_?(?:[rR]eact_?|[dD]eep_?)[aA]gent\(|\b(?:stream|generate)Text\(|\.bind_?[tT]ools\(|\.clone\([^)]|interrupt_?(?:[bB]efore|[aA]fter)/;

export const agentCode: Detector = {
  name: "agent-code",
  ...inCode(
    [useOf(BUILT_BY_IMPORT.flatMap(({ builders }) => builders)), TELLING_CALL],
    ({ path, text }) =>
      USES.some(({ use, packages }) => use.test(text) && languageOf(path)?.imports(text, packages)) ||
      (TELLING_CALL.test(text) && /[tT]ools|handoffs|sub_?[aA]gents|mcp_?[sS]ervers|streamText|interrupt/.test(text)),
    () => import("./read.js"),
  ),
  unreadable,
  load: async () => (await import("./index.js")).format,
};
