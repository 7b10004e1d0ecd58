import type { Held } from "../../model/capability.js";
import type { Card } from "../../model/card.js";
import { asList, asObject, asText, canonical, pointerTo, type Json, type JsonObject } from "../../model/json.js";

/** Only the first `*` of an entry is a wildcard. A later one stands for itself. */
export function entryCovers(wide: string, narrow: string): boolean {
  const star = wide.indexOf("*");
  if (star === -1) return wide === narrow;
  const [start, end] = [wide.slice(0, star), wide.slice(star + 1)];
  const ownStar = narrow.indexOf("*");
  const rest = narrow.slice(ownStar === -1 ? start.length : ownStar + 1);
  return narrow.startsWith(start) && rest.endsWith(end);
}

/** Only tools are patterns. A model or a constraint that is called `*` covers no other. */
export const covers = (wide: Held, narrow: Held): boolean =>
  wide.kind === "tool" && narrow.kind === "tool" && entryCovers(wide.name, narrow.name);

/** The digests in `tools_sd`, whose order means nothing. */
export const sortedDigests = (digests: Json | undefined): Json | undefined =>
  Array.isArray(digests) ? digests.map(canonical).sort() : digests;

/** Treeship skips an entry that is not text, and a repeated one adds nothing. */
function* listed(kind: "tool" | "model", list: Json | undefined, pointer: string): Generator<Held> {
  const seen = new Set<string>();
  for (const [index, name] of asList(list).entries()) {
    if (typeof name !== "string" || seen.has(name)) continue;
    seen.add(name);
    yield { kind, name, pointer: pointerTo(pointer, index) };
  }
}

/** What the agent can act through. */
function* actions({ tools, tools_sd: digests = null, can_delegate: delegates }: JsonObject): Generator<Held> {
  yield* listed("tool", tools, "/capabilities/tools");
  if (digests !== null)
    yield {
      kind: "tool",
      name: "tools_sd",
      key: "\0hidden",
      opaque: true,
      conceals: true,
      detail: sortedDigests(digests),
      pointer: "/capabilities/tools_sd",
    };
  if (delegates === true)
    yield { kind: "agent", name: "can_delegate", matches: ["*"], pointer: "/capabilities/can_delegate" };
}

/** Treeship gives no order to a constraint's values, so any edit of one is `unknown`. */
const constraint = (name: string, value: Json, pointer: string): Held => ({
  kind: "guard",
  noun: "constraint",
  name,
  key: pointer,
  value: asText(value) ?? canonical(value),
  detail: value,
  pointer,
});

export function* capabilities({ data }: Card): Generator<Held> {
  const declared = asObject(data.capabilities);
  const { requires_human_approval: asks, ...constraints } = asObject(data.constraints);
  for (const held of actions(declared)) yield asks === false ? { ...held, standing: { unattended: true } } : held;
  yield* listed("model", declared.models, "/capabilities/models");

  const most = declared.max_subagents;
  if (typeof most === "number" && most >= 0)
    yield {
      kind: "limit",
      name: "max_subagents",
      value: `${most}`,
      rank: most,
      pointer: "/capabilities/max_subagents",
    };
  if (asks === true)
    yield {
      kind: "gate",
      name: "requires_human_approval",
      pointer: "/constraints/requires_human_approval",
      standing: { unattended: false },
    };
  for (const [name, value] of Object.entries(constraints))
    yield constraint(name, value, pointerTo("/constraints", name));
  if (data.policy_ref !== undefined) yield constraint("policy_ref", data.policy_ref, "/policy_ref");
}
