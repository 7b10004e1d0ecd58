import type { ChangeRow, ChangeTable, Delta } from "../../../model/change-table.js";
import { asObject, member } from "../../../model/json.js";
import { fieldName, quote } from "../../../text/words.js";
import { interfaceChanges } from "./interfaces.js";
import { defaultModeChanges, skillModeChanges } from "./modes.js";
import { requirementRows } from "./requirements.js";
import { schemeRows } from "./schemes.js";
import { arrives, holderOf, leaves } from "./sides.js";
import { view } from "./view.js";

const skillRows: ChangeRow[] = [
  {
    at: "/skills/*",
    when: leaves,
    kind: "skill-removed",
    edit: "Skill removed, or its id changed",
    impact: "breaking",
    authority: "same",
    message: ({ before }) => `Skill ${quote(asObject(before).id)} was removed.`,
  },
  {
    at: "/skills/*",
    when: arrives,
    kind: "skill-added",
    edit: "Skill added",
    impact: "additive",
    authority: "same",
    message: ({ after }) => `Skill ${quote(asObject(after).id)} was added.`,
  },
  {
    at: ["/skills/*/inputModes", "/skills/*/outputModes"],
    kind: "mode-removed",
    otherKinds: ["mode-added"],
    edit: "A skill loses a mode (breaking) or gains one (`mode-added`, additive)",
    impact: "varies",
    authority: "same",
    judge: skillModeChanges,
  },
  {
    at: ["/defaultInputModes", "/defaultOutputModes"],
    kind: "mode-removed",
    otherKinds: ["mode-added", "unused-default-changed"],
    edit: "A default mode removed (breaking) or added (`mode-added`, additive); editorial if every skill overrides it",
    impact: "varies",
    authority: "same",
    judge: defaultModeChanges,
  },
];

const capabilityRows: ChangeRow[] = [
  {
    at: "/capabilities/flags/*",
    when: ({ after }) => after === true,
    kind: "capability-added",
    edit: "Capability turned on",
    impact: "additive",
    authority: "same",
    message: ({ keys }) => `Capability ${quote(keys[2])} was turned on.`,
  },
  {
    at: "/capabilities/flags/*",
    kind: "capability-removed",
    edit: "Capability turned off",
    impact: "breaking",
    authority: "same",
    message: ({ keys }) => `Capability ${quote(keys[2])} was turned off.`,
  },
  {
    at: "/capabilities/extensions/*",
    when: leaves,
    kind: "extension-removed",
    edit: "Extension removed",
    impact: "breaking",
    authority: "same",
    message: ({ keys }) => `Extension ${quote(keys[2])} was removed.`,
  },
  {
    at: "/capabilities/extensions/*",
    when: (delta) => arrives(delta) && asObject(delta.after).required === true,
    kind: "extension-required",
    edit: "Required extension added",
    impact: "breaking",
    authority: "same",
    message: ({ keys }) => `The required extension ${quote(keys[2])} was added.`,
  },
  {
    at: "/capabilities/extensions/*",
    when: arrives,
    kind: "extension-added",
    edit: "Optional extension added",
    impact: "additive",
    authority: "same",
    message: ({ keys }) => `The optional extension ${quote(keys[2])} was added.`,
  },
  {
    at: "/capabilities/extensions/*/required",
    when: ({ after }) => after === true,
    kind: "extension-required",
    edit: "Extension made required",
    impact: "breaking",
    authority: "same",
    message: ({ keys }) => `Extension ${quote(keys[2])} is now required.`,
  },
  {
    at: "/capabilities/extensions/*/required",
    kind: "extension-optional",
    edit: "Extension made optional",
    impact: "additive",
    authority: "same",
    message: ({ keys }) => `Extension ${quote(keys[2])} is now optional.`,
  },
  {
    at: "/capabilities/extensions/*/params",
    kind: "extension-changed",
    edit: "An extension's `params` changed",
    impact: "breaking",
    authority: "same",
    message: ({ keys }) => `The \`params\` of extension ${quote(keys[2])} changed.`,
  },
];

/** Whether a value was repaired or broken: it left or joined the view's `other`, yet both cards have its key. */
function keepsItsKey(delta: Delta): boolean {
  const { data } = delta.operation === "added" ? delta.base : delta.head;
  const fields = delta.keys[0] === "capabilities" ? data.capabilities : holderOf(delta, data).fields;
  return member(fields, delta.keys.at(-1) ?? "") !== undefined;
}

const malformedRow: ChangeRow = {
  at: ["/other/*", "/capabilities/other/*", "/skills/*/other/*"],
  on: ["added", "removed"],
  when: keepsItsKey,
  kind: "effect-changed",
  edit: "A value starts or stops being read, as when a malformed one is repaired; what that does is a change of its own",
  impact: "editorial",
  authority: "same",
  message: ({ pointer, before, after }) =>
    after === undefined
      ? `${fieldName(pointer)} is now read; as ${quote(JSON.stringify(before))} it had no effect.`
      : `${fieldName(pointer)} is ${quote(JSON.stringify(after))}, which this card's clients do not read.`,
};

/** A card with both kinds of endpoint has old and new clients, and each reads its own field of requirements. */
const otherClientsRow: ChangeRow = {
  at: ["security", "securityRequirements"].flatMap((key) => [`/other/${key}`, `/skills/*/other/${key}`]),
  on: ["changed", "removed"],
  when: ({ head: { data } }) => data.url !== undefined && data.supportedInterfaces !== undefined,
  kind: "other-auth-edited",
  holds: "guard",
  edit: "On a card with both `url` and `supportedInterfaces`, the other generation's security requirements are edited or removed",
  impact: "editorial",
  authority: "unknown",
};

export const changes: ChangeTable = {
  view,
  rows: [
    {
      at: "/name",
      on: ["changed", "removed"],
      kind: "name-changed",
      edit: "`name` changed",
      impact: "breaking",
      authority: "same",
      message: ({ before, after }) =>
        after === undefined
          ? `The agent lost its name, ${quote(before)}.`
          : `The agent was renamed from ${quote(before)} to ${quote(after)}.`,
    },
    ...skillRows,
    {
      at: "/interfaces",
      kind: "interface-changed",
      otherKinds: ["interface-added", "interface-removed", "interface-preferred"],
      edit: "An interface's URL, transport, stated protocol version or tenant changed, or it was removed (breaking); one added, or the preference reordered (additive). A new origin widens, and one given up narrows",
      impact: "varies",
      authority: "same",
      judge: interfaceChanges,
    },
    ...capabilityRows,
    ...requirementRows,
    ...schemeRows,
    malformedRow,
    otherClientsRow,
  ],
  otherwise: { impact: "editorial", authority: "same" },
  respelling: "editorial",
  ignored: ["/signatures"],
};
