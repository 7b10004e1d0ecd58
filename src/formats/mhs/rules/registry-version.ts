import type { Card } from "../../../model/card.js";
import { remember } from "../../../model/collections.js";
import { asList, asText, member, type Json, type JsonObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { compareLines } from "../registry.js";
import { ENTRY, registryFile } from "../sample.js";

const arrivals = new WeakMap<readonly Card[], WeakMap<JsonObject, Json>>();

const firstNewEntry = (registry: JsonObject, before: readonly Card[]): Json =>
  remember(
    remember(arrivals, before, () => new WeakMap()),
    registry,
    () => {
      const known = new Set(before.map(({ id }) => id));
      return asList(registry.capabilities).find((entry) => !known.has(asText(member(entry, "capability_id")))) ?? {};
    },
  );

const grown = [ENTRY, { ...ENTRY, capability_id: "cap.x.acme.swirl.v1" }];

export const registryVersion: CardRule = {
  id: "mhs/registry-version",
  severity: "warning",
  summary: "A registry that gains a class raises the minor of its `mhs_capabilities`.",
  why: "Hosts tell by that version which classes to expect (GOV-028). It only warns, because the specification also describes the field as the wire revision.",
  examples: {
    bad: { baseFiles: registryFile([ENTRY]), files: registryFile(grown) },
    good: { baseFiles: registryFile([ENTRY]), files: registryFile(grown, { mhs_capabilities: "1.1" }) },
  },
  *checkEdit({ base, head }, { cardsAtBase }) {
    if (base || !head) return;
    const { id, data, document, path } = head;
    const before = cardsAtBase(path);
    const [was, is] = [before[0]?.document, document].map((registry) => asText(registry?.mhs_capabilities));
    if (was === undefined || is === undefined || !(compareLines(is, was) <= 0)) return;
    if (firstNewEntry(document, before) !== data) return;
    const [major = 0, minor = 0] = was.split(".", 2).map((part) => parseInt(part, 10));
    yield {
      pointer: "/mhs_capabilities",
      inDocument: true,
      message: `The registry gained ${quote(id, 200)}, but its version did not rise from ${quote(was)}.`,
      help: `Set \`mhs_capabilities\` to ${quote(`"${major}.${minor + 1}"`)}.`,
    };
  },
};
