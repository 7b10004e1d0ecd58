import { compareSchemas } from "../../../json-schema/compatibility/index.js";
import { SCHEMA_KINDS } from "../../../model/change-kind.js";
import type { ChangeRow, Delta, Judgement } from "../../../model/change-table.js";
import { asObject, asTexts, member, type Json } from "../../../model/json.js";
import { capitalise, quote, quoteAll } from "../../../text/words.js";
import { membership, nameAt, turnedOff, turnedOn } from "./rows.js";

const input = (delta: Delta): string => `Input ${nameAt(delta, 2)}`;
const output = (delta: Delta): string => `Output ${nameAt(delta, 2)}`;
const stream = (delta: Delta): string => `Stream ${nameAt(delta, 1)}`;

/** Puts the name of an input or output into a message that only says "the input", since a card may have several. */
function naming(owner: string, message: string): string {
  const named = message
    .replace(/^(?:Input|Output) field (`[^`]*`)/, (_, field: string) => `Field ${field} of ${owner}`)
    .replace(/^The (?:input|output)(?= )/, () => capitalise(owner));
  return named === message ? `${message.slice(0, -1)}, in ${owner}.` : named;
}

const schemaChanges = ({ before, after, pointer }: Delta, direction: "input" | "output", owner: string): Judgement[] =>
  compareSchemas(before, after, direction, pointer)
    .filter(({ kind }) => kind !== "schema-respelled")
    .map(({ kind, pointer, impact, message }) => ({
      kind,
      pointer,
      impact,
      message: naming(owner, message),
    }));

const schemaKinds = (direction: "input" | "output") =>
  SCHEMA_KINDS.flatMap((kind) => [kind, `${direction}-${kind}` as const]);

const changedTo = (owner: (delta: Delta) => string) => (delta: Delta) =>
  `${owner(delta)} changed its ${quote(delta.keys.at(-1))} from ${quote(delta.before)} to ${quote(delta.after)}.`;

/** The types of `wanted` that `offered` does not take, by name or by family. */
function notTaken(wanted: string[], offered: string[]): string[] {
  const taken = new Set(offered);
  return wanted.filter((type) => !taken.has(type) && !taken.has(`${type.split("/")[0]}/*`));
}

/** With no `accept`, or an empty one, the card puts no limit on the type of file. */
function acceptChanges(delta: Delta): Judgement[] {
  const [before, after] = [asTexts(delta.before), asTexts(delta.after)];
  const change = (impact: "breaking" | "additive", what: string): Judgement => ({
    kind: impact === "breaking" ? "accept-reduced" : "accept-grown",
    impact,
    message: `${input(delta)} ${what}.`,
  });
  if (before.length === 0 && after.length > 0) return [change("breaking", `now accepts only ${quoteAll(after, "or")}`)];
  if (after.length === 0 && before.length > 0)
    return [change("additive", "no longer limits the types that it accepts")];
  const [lost, gained] = [notTaken(before, after), notTaken(after, before)];
  const changes = [
    ...(lost.length > 0 ? [change("breaking", `no longer accepts ${quoteAll(lost, "or")}`)] : []),
    ...(gained.length > 0 ? [change("additive", `now accepts ${quoteAll(gained)}`)] : []),
  ];
  return changes.length > 0 ? changes : [{ kind: "field-changed", impact: "editorial" }];
}

/** An input with no size of its own takes the most that Blocks allowed at the base. */
function sizeChanges(delta: Delta): Judgement[] {
  const most = delta.base.data.tags === undefined ? 25 * 2 ** 20 : 2 ** 30;
  const bytes = (size: Json | undefined) => (typeof size === "number" ? size : most);
  const [before, after] = [bytes(delta.before), bytes(delta.after)];
  if (before === after)
    return [delta.before, delta.after].includes(most) ? [] : [{ kind: "field-changed", impact: "editorial" }];
  if (typeof delta.after !== "number")
    return [{ kind: "size-raised", impact: "additive", message: `${input(delta)} no longer limits its size.` }];
  const message = `${input(delta)} now takes up to ${after.toLocaleString("en-US")} bytes, ${after < before ? "down" : "up"} from ${before.toLocaleString("en-US")}.`;
  return [after < before ? { impact: "breaking", message } : { kind: "size-raised", impact: "additive", message }];
}

const inputRows: ChangeRow[] = [
  {
    at: "/io/inputs/*",
    on: "added",
    when: ({ after }) => asObject(after).required === true,
    kind: "input-required",
    edit: "Required input added",
    impact: "breaking",
    authority: "same",
    message: (delta) => `The required input ${nameAt(delta, 2)} was added.`,
  },
  ...membership("/io/inputs", "Input").map((row) =>
    row.on === "added" ? { ...row, edit: "Optional input added" } : row,
  ),
  {
    at: "/io/inputs/*/required",
    when: turnedOn,
    kind: "input-required",
    edit: "Input made required",
    impact: "breaking",
    authority: "same",
    message: (delta) => `${input(delta)} is now required.`,
  },
  {
    at: "/io/inputs/*/required",
    when: turnedOff,
    kind: "input-optional",
    edit: "Input made optional",
    impact: "additive",
    authority: "same",
    message: (delta) => `${input(delta)} is now optional.`,
  },
  {
    at: "/io/inputs/*/schema",
    kind: "input-schema-changed",
    otherKinds: schemaKinds("input"),
    edit: "An input's schema narrowed or lost a property (breaking); loosened, or a `default` changed (additive)",
    impact: "varies",
    authority: "same",
    judge: (delta) => schemaChanges(delta, "input", `input ${nameAt(delta, 2)}`),
  },
  {
    at: "/io/inputs/*/accept",
    kind: "accept-reduced",
    otherKinds: ["accept-grown"],
    edit: "`accept` reduced (breaking) or grown (additive)",
    impact: "varies",
    authority: "same",
    judge: acceptChanges,
  },
  {
    at: "/io/inputs/*/maxSizeBytes",
    kind: "size-lowered",
    otherKinds: ["size-raised"],
    edit: "`maxSizeBytes` lowered (breaking) or raised (additive)",
    impact: "varies",
    authority: "same",
    judge: sizeChanges,
  },
];

const outputRows: ChangeRow[] = [
  ...membership("/io/outputs", "Output"),
  {
    at: ["/io/inputs/*/contentType", "/io/outputs/*/contentType"],
    kind: "content-type-changed",
    edit: "An input's or an output's `contentType` changed",
    impact: "breaking",
    authority: "same",
    message: (delta) => changedTo(delta.keys[1] === "inputs" ? input : output)(delta),
  },
  {
    at: "/io/outputs/*/guaranteed",
    when: turnedOn,
    kind: "output-guaranteed",
    edit: "Output made guaranteed",
    impact: "additive",
    authority: "same",
    message: (delta) => `${output(delta)} is now guaranteed.`,
  },
  {
    at: "/io/outputs/*/guaranteed",
    when: turnedOff,
    kind: "output-not-guaranteed",
    edit: "Output no longer guaranteed",
    impact: "breaking",
    authority: "same",
    message: (delta) => `${output(delta)} is no longer guaranteed.`,
  },
  {
    at: "/io/outputs/*/schema",
    kind: "output-schema-changed",
    otherKinds: schemaKinds("output"),
    edit: "An output's schema loosened or lost a property (breaking); narrowed or gained one (additive)",
    impact: "varies",
    authority: "same",
    judge: (delta) => schemaChanges(delta, "output", `output ${nameAt(delta, 2)}`),
  },
];

function streamSchemaChanges(delta: Delta): Judgement[] {
  const [, name = "", key] = delta.keys;
  const [was, is] = [delta.base, delta.head].map(({ data }) => asObject(member(data.streams, name)));
  // A new direction or format is a breaking change of its own, and makes the two schemas incomparable.
  if (was?.direction !== is?.direction || was?.format !== is?.format) return [];
  const isInbound = key === "inboundSchema" || (key === "schema" && is?.direction === "inbound");
  return schemaChanges(delta, isInbound ? "input" : "output", `stream ${nameAt(delta, 1)}`);
}

const streamRows: ChangeRow[] = [
  ...membership("/streams", "Stream"),
  {
    at: "/streams/*/affinity",
    when: ({ after }) => after === "shared",
    kind: "stream-shared",
    edit: "Stream made `shared`",
    impact: "breaking",
    authority: "widens",
  },
  {
    at: ["direction", "format", "contentType", "affinity"].map((key) => `/streams/*/${key}`),
    kind: "stream-changed",
    edit: "A stream's `direction`, `format` or `contentType` changed, or it was made `dedicated`",
    impact: "breaking",
    authority: "same",
    message: changedTo(stream),
  },
  {
    at: ["schema", "inboundSchema", "outboundSchema"].map((key) => `/streams/*/${key}`),
    kind: "stream-schema-changed",
    otherKinds: [...schemaKinds("input"), ...schemaKinds("output")],
    edit: "A stream's schema changed: inbound as an input's, outbound as an output's",
    impact: "varies",
    authority: "same",
    judge: streamSchemaChanges,
  },
];

export const ioRows = [...inputRows, ...outputRows, ...streamRows];
