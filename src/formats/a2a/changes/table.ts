import type { ChangeRow, ChangeTable, Delta } from "../../../model/change-table.js";
import { asObject, member } from "../../../model/json.js";
import { fieldName, quote } from "../../../text/words.js";
import { standard, writtenPointer } from "../spelling.js";
import { interfaceChanges } from "./interfaces.js";
import { defaultModeChanges, skillModeChanges } from "./modes.js";
import { otherClientRows } from "./other-clients.js";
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
    at: "/capabilities/secondExtended",
    kind: "capability-removed",
    otherKinds: ["capability-added"],
    edit: "A hybrid card's extended card is turned off (breaking) or on (additive) for the other generation",
    impact: "varies",
    authority: "same",
    judge: ({ before, after, pointer }) =>
      before === undefined || after === undefined
        ? []
        : after
          ? { kind: "capability-added", impact: "additive", message: `${fieldName(pointer)} was turned on.` }
          : { message: `${fieldName(pointer)} was turned off.` },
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

const signatureRow: ChangeRow = {
  at: "/signed",
  kind: "signature-dropped",
  edit: "Every signature removed; a new signature alone is no change",
  impact: "breaking",
  authority: "same",
  judge: ({ after }) =>
    after ? [] : { message: "The card is no longer signed, so clients that verify it will refuse it." },
};

export const changes: ChangeTable = {
  view,
  spelling: { standard, writtenPointer },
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
    signatureRow,
    ...otherClientRows,
    malformedRow,
  ],
  otherwise: { impact: "editorial", authority: "same" },
  respelling: "editorial",
  ignored: ["/signatures"],
};
