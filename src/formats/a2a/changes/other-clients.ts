import { from } from "../../../changes/view.js";
import type { ChangeRow, Delta, Judgement, View } from "../../../model/change-table.js";
import { keysOf, pointerTo, sameJson, valueAt, type JsonObject } from "../../../model/json.js";
import { fieldName, quote } from "../../../text/words.js";
import { membersOf, SCHEME } from "../fields.js";
import { generationOf, isHybrid, type Generation } from "../generation.js";
import {
  alternativeKey,
  alternativesOf,
  FLOW_URLS,
  isOpen,
  requirementsKey,
  SCHEME_URLS,
  WRAPPERS,
} from "../security.js";
import { skillsByKey } from "../skills.js";
import { inCamelCase, writtenPointer } from "../spelling.js";
import { holderOf } from "./sides.js";

// The other rows judge a card as its own generation's SDKs read it. These judge what other clients read differently.

const keyOf = (card: JsonObject): string => requirementsKey(generationOf(card));

/** The requirements in the field that a difference is about, where its clients are served before and after. */
function otherRequirementChanges(delta: Delta): Judgement[] {
  const generation: Generation = delta.keys.at(-1) === "securityRequirements" ? "1.0" : "0.3";
  const key = requirementsKey(generation);
  const cards = [delta.base.data, delta.head.data] as const;
  const isServed = (card: JsonObject) => keyOf(card) === key || isHybrid(card);
  if (!cards.every(isServed) || cards.every((card) => keyOf(card) === key)) return [];
  const waysIn = (card: JsonObject, as: Generation) => alternativesOf(holderOf(delta, card).fields, "", as);
  const keysIn = (card: JsonObject, as: Generation) => new Set(waysIn(card, as).map(alternativeKey));
  const isInStep = (card: JsonObject) =>
    sameJson([...keysIn(card, generation)].sort(), [...keysIn(card, generationOf(card))].sort());
  if (cards.every(isInStep)) return [];

  const [before, after] = [waysIn(cards[0], generation), waysIn(cards[1], generation)];
  const kept = keysIn(cards[1], generation);
  const shutsOut = !isOpen(after) && (isOpen(before) || before.some((way) => !kept.has(alternativeKey(way))));
  const who = generation === "1.0" ? "clients of A2A 1.0" : "clients before A2A 1.0";
  if (before.length === 0 && isInStep(cards[1]) && !isOpen(after))
    return [
      {
        impact: "editorial",
        authority: "same",
        message: `${fieldName(delta.pointer)} now tells ${who} what the others are told.`,
      },
    ];
  return [
    {
      impact: shutsOut ? "breaking" : "additive",
      message: `${fieldName(delta.pointer)}, which ${who} read, was edited.`,
    },
  ];
}

/** The fields of several words that decide who is let in, or where anything is sent. */
const GUARDS = new Set([
  ...["securitySchemes", "securityRequirements", "supportedInterfaces", "additionalInterfaces", "pkceRequired"],
  ...["authorizationCode", "clientCredentials", "deviceCode", ...FLOW_URLS, ...SCHEME_URLS, ...Object.keys(WRAPPERS)],
]);

/** For each field of several words, the key under which the card writes it. Skills are told apart by their ids. */
export function spellingsView(card: JsonObject, written: JsonObject): View {
  const skillAt = new Map([...skillsByKey(card)].map(([key, { pointer }]) => [pointer, pointerTo("/skills", key)]));
  return Object.fromEntries(
    [...membersOf(card)]
      .filter(({ key, field }) => field && /[A-Z]/.test(key))
      .map(({ pointer }) => [
        pointer.replace(/^\/skills\/\d+/, (skill) => skillAt.get(skill) ?? skill),
        from(pointer, keysOf(writtenPointer(written, pointer)).at(-1)),
      ]),
  );
}

export const otherClientRows: ChangeRow[] = [
  {
    at: ["/requirements/*", "/skills/*/requirements/*"],
    kind: "other-auth-edited",
    holds: "guard",
    edit: "On a card with both `url` and `supportedInterfaces`, one generation's security requirements are edited apart from the other's",
    impact: "varies",
    authority: "unknown",
    judge: otherRequirementChanges,
  },
  {
    at: ["/securitySchemes/*/beside/*", "/securitySchemes/*/other/*"],
    when: ({ keys, base, head, pointer }) =>
      valueAt(base.data, pointer) !== undefined &&
      isHybrid(base.data) &&
      isHybrid(head.data) &&
      SCHEME.fields.has(keys[3] ?? "") &&
      !/^(?:description|bearerFormat)$/.test(keys[3] ?? ""),
    kind: "scheme-changed",
    holds: "host",
    edit: "On such a card, a scheme's settings for the other generation are changed or removed",
    impact: "breaking",
    authority: "unknown",
    // When the card's own generation changes, these settings change places in the view though nobody edited them.
    judge: ({ base, head, pointer }) =>
      sameJson(valueAt(base.data, pointer), valueAt(head.data, pointer))
        ? []
        : { message: `${fieldName(pointer)}, which the other generation's clients read, was changed or removed.` },
  },
  {
    at: "/spellings/*",
    kind: "respelled",
    edit: "A key goes from camelCase to snake_case, which only some clients read (unknown if it holds security settings or addresses)",
    impact: "breaking",
    authority: "same",
    judge: ({ before, after, pointer }) => {
      if (typeof before !== "string" || typeof after !== "string" || !after.includes("_")) return [];
      const message = `${fieldName(pointer)} is now written ${quote(after)}, which only some clients read.`;
      return { message, authority: GUARDS.has(before) ? "unknown" : "same" };
    },
  },
  {
    at: ["", "/skills/*", "/securitySchemes/*", "/securitySchemes/*/flows/*"]
      .map((place) => `${place}/other/*`)
      .concat("/securitySchemes/*/beside/*"),
    when: ({ keys }) => {
      const key = keys.at(-1) ?? "";
      return key.includes("_") && GUARDS.has(inCamelCase(key));
    },
    kind: "other-auth-edited",
    holds: "guard",
    edit: "Such a field is there in both spellings, and the one in snake_case is edited: clients differ on which counts",
    impact: "editorial",
    authority: "unknown",
  },
];
