import { asList, isObject, type JsonObject } from "../../model/json.js";
import type { Reach } from "../../model/reach.js";

/** The lists of a card in code, with the kind of capability that each holds. */
export const LISTS = {
  tools: "tool",
  servers: "server",
  hosts: "host",
  agents: "agent",
  commands: "command",
  modes: "autonomy",
  limits: "limit",
  gates: "gate",
  guards: "guard",
  extensions: "guard",
} as const;

export type ListName = keyof typeof LISTS;

/** One entry of such a list. Whatever may hold a secret is kept as a digest. */
export interface Stated {
  name: string;
  /** The server, sub-agent, tool or named list that it belongs to. */
  scope?: string;
  /** A digest of its arguments, and of the library that it comes from. */
  definition?: string;
  /** Digests of the conditions that must all hold for the agent to have it. */
  when?: string[];
  /** Where it is defined, and a digest of its code. A move or an edit is free, and both at once may be another tool. */
  home?: string;
  body?: string;
  /** A digest of what a guard raises and returns, and when. */
  verdicts?: string;
  /** What its body suggests, and what its framework is known to give it. */
  reach?: Reach[];
  knownReach?: Reach[];
  readOnly?: boolean;
  /** A limit's number. */
  value?: number;
  /** It cannot be read, and `name` is a short form of its source text. */
  hidden?: boolean;
  implied?: boolean;
  /** It is on a list such as `SPECIAL_TOOLS`, which may grant its tools or hold them back. */
  mayRestrain?: boolean;
  /** It is written as one of Claude Code's rules. */
  rule?: boolean;
  /** It has no name of its own, and goes by the variable that holds it. */
  unnamed?: boolean;
}

export const statedIn = (data: JsonObject, list: string): Stated[] =>
  asList(data[list]).filter(isObject) as unknown as Stated[];

/** Whether losing an entry of this list may widen. */
export const mayRestrain = (list: string): boolean => /^(?:limits|gates|guards|extensions)$/.test(list);

/** What is compared entry by entry. The conditions and the sources of all grants are compared together, in one row each. */
export function comparedIn(
  list: string,
  { when, home: _home, body: _body, verdicts: _verdicts, ...rest }: Stated,
): JsonObject {
  if (list === "extensions") return { name: rest.hidden ? "" : rest.name, scope: rest.scope ?? "" };
  return { ...rest, ...(rest.hidden && { name: "" }), ...(when && mayRestrain(list) && { when }) };
}
