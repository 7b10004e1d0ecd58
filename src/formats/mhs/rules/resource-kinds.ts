import { remember } from "../../../model/collections.js";
import { asList, asText, member, type Json } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { quote } from "../../../text/words.js";
import { isConfigure, isCore } from "../id.js";
import { RESOURCE_KINDS } from "../vocabulary.js";

const declared = new WeakMap<Json[], Set<string>>();
const kindsIn = (list: Json[]): Set<string> =>
  remember(declared, list, () => new Set(list.flatMap((entry) => asText(member(entry, "kind") ?? entry) ?? [])));

export const resourceKinds: CardRule = {
  id: "mhs/resource-kinds",
  severity: "error",
  summary:
    "A class binds to kinds that its registry lists, or else the specification. Only `cap.device.configure` binds to `*`.",
  why: "No device has a misspelt kind, so nothing could bind the class. An extension's own kind, where no registry lists kinds, only warns.",
  examples: { bad: { card: { "/resource_kinds": ["instrumnet"] } }, good: { card: {} } },
  *checkCard({ data, at, document }) {
    if (data.capability_id === undefined) return;
    const own = at !== "" && Array.isArray(document.resource_kinds) ? kindsIn(document.resource_kinds) : undefined;
    const inCore = isCore(data);
    for (const [index, kind] of asList(data.resource_kinds).entries()) {
      const pointer = `/resource_kinds/${index}`;
      if (kind === "*" && !isConfigure(data))
        yield {
          pointer,
          message: "Only `cap.device.configure` may bind to every kind.",
          help: "List the kinds that this class is for.",
        };
      if (typeof kind !== "string" || kind === "*" || (own ?? RESOURCE_KINDS).has(kind)) continue;
      // Kinds share long prefixes, so only the same length, give or take a letter, suggests a slip.
      const meant =
        index < 50
          ? nearest(
              kind,
              [...RESOURCE_KINDS].filter((name) => Math.abs(name.length - kind.length) < 2),
            )
          : undefined;
      const isSlip =
        meant !== undefined && meant !== kind && nearest(kind.replace(/^\w*\./, ""), [meant.replace(/^\w*\./, "")]);
      yield {
        pointer,
        ...(!own && !inCore && !isSlip && { severity: "warning" as const }),
        message: `${quote(kind)} is not a resource kind of ${own ? "this registry" : "OpenMHS 0.9"}.`,
        help: isSlip
          ? `Did you mean ${quote(meant)}?`
          : own
            ? "Use a listed kind, or add it to the registry's `resource_kinds`."
            : "Use a listed kind, such as `instrument` or `device`.",
      };
    }
  },
};
