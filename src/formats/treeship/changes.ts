import type { ChangeRow, ChangeTable, Delta, Judgement } from "../../model/change-table.js";
import { asList, asObject, sameJson } from "../../model/json.js";
import { fieldName, quote, quoteAll } from "../../text/words.js";
import { isPinnedSigner } from "./trust.js";
import { view } from "./view.js";

const TOOL = "/card/capabilities/tools/*";
const DELEGATION = "/card/capabilities/can_delegate";
const SUBAGENTS = "/card/capabilities/max_subagents";
const APPROVAL = "/card/constraints/requires_human_approval";
const CONSTRAINTS = ["/card/constraints/*", "/card/policy_ref"];

const toolRows: ChangeRow[] = [
  {
    at: TOOL,
    when: ({ shift }) => shift === "widens",
    kind: "tool-added",
    edit: "A tool that no entry covered is added, or an entry is broadened to a glob",
    impact: "additive",
    authority: "widens",
  },
  {
    at: TOOL,
    on: "added",
    when: ({ shift }) => shift === "unknown",
    kind: "tool-disclosed",
    edit: "A tool is listed where the base had `tools_sd`; this always needs approval",
    impact: "additive",
    authority: "varies",
    message: ({ after }) => `Tool ${quote(after)} is now listed, and may or may not have been among the hidden ones.`,
  },
  {
    at: TOOL,
    when: ({ shift = "same" }) => shift !== "same",
    kind: "tool-removed",
    edit: "A tool is removed and no entry covers it, or a glob is narrowed",
    impact: "breaking",
    authority: "narrows",
  },
  {
    at: TOOL,
    when: ({ before, after }) => typeof (after ?? before) === "string",
    kind: "tool-redundant",
    edit: "An entry that another covers is added or dropped",
    impact: "editorial",
    authority: "same",
  },
  {
    at: [TOOL, "/unreadTools"],
    kind: "tool-unread",
    edit: "An entry that is not text, or a `tools` that is not a list, is edited; Treeship reads neither",
    impact: "editorial",
    authority: "same",
  },
  {
    at: "/card/capabilities/tools_sd",
    kind: "tools-hidden",
    holds: "tool",
    edit: "`tools` is hidden as `tools_sd`, or `tools_sd` is edited or removed; this always needs approval",
    impact: "breaking",
    authority: "varies",
    message: ({ operation }) =>
      operation === "added"
        ? "The tools are now hidden in `tools_sd`, where they cannot be compared."
        : `The hidden tools in \`tools_sd\` were ${operation}.`,
  },
];

const capabilityRows: ChangeRow[] = [
  {
    at: "/card/capabilities/models/*",
    on: "added",
    kind: "model-added",
    edit: "A model is added",
    impact: "additive",
    authority: "widens",
  },
  {
    at: "/card/capabilities/models/*",
    on: "removed",
    kind: "model-removed",
    edit: "A model is removed",
    impact: "breaking",
    authority: "narrows",
  },
  {
    at: "/card/capabilities/model_fingerprint",
    kind: "fingerprint-changed",
    holds: "model",
    edit: "`model_fingerprint` is added, changed or removed",
    impact: "breaking",
    authority: "unknown",
    message: ({ operation }) => `The model's fingerprint was ${operation}.`,
  },
  {
    at: DELEGATION,
    when: ({ after }) => after === true,
    kind: "delegation-allowed",
    edit: "`can_delegate` becomes true",
    impact: "additive",
    authority: "widens",
    message: () => "The agent may now delegate (`can_delegate`).",
  },
  {
    at: DELEGATION,
    on: "removed",
    when: ({ before }) => before === true,
    kind: "delegation-ended",
    edit: "`can_delegate` becomes false or absent",
    impact: "breaking",
    authority: "narrows",
    message: () => "The agent may no longer delegate (`can_delegate`).",
  },
  {
    at: SUBAGENTS,
    when: ({ after, shift }) => typeof after === "number" && after >= 0 && shift === "widens",
    kind: "subagents-raised",
    edit: "`max_subagents` rises",
    impact: "additive",
    authority: "widens",
  },
  {
    at: SUBAGENTS,
    when: ({ before = 0, shift }) => typeof before === "number" && shift === "narrows",
    kind: "subagents-lowered",
    edit: "`max_subagents` falls, or is added",
    impact: "breaking",
    authority: "narrows",
  },
  {
    at: SUBAGENTS,
    on: "removed",
    kind: "subagents-unlimited",
    edit: "`max_subagents` is removed",
    impact: "breaking",
    authority: "widens",
  },
  {
    at: "/card/capabilities/*",
    on: "added",
    kind: "capability-added",
    edit: "Another capability is added",
    impact: "additive",
    authority: "unknown",
  },
  {
    at: "/card/capabilities/*",
    // Tools and models are compared entry by entry, by the rows above.
    when: ({ keys }) => keys[2] !== "tools" && keys[2] !== "models",
    kind: "capability-changed",
    edit: "Another capability is changed or removed",
    impact: "breaking",
    authority: "unknown",
  },
];

const constraintRows: ChangeRow[] = [
  {
    at: APPROVAL,
    when: ({ before }) => before === true,
    kind: "approval-dropped",
    edit: "`requires_human_approval` is no longer true",
    impact: "breaking",
    authority: "widens",
    message: () => "The agent no longer requires human approval (`requires_human_approval`).",
  },
  {
    at: APPROVAL,
    when: ({ after }) => after === true,
    kind: "approval-required",
    edit: "`requires_human_approval` becomes true",
    impact: "breaking",
    authority: "narrows",
    message: () => "The agent now requires human approval (`requires_human_approval`).",
  },
  {
    at: CONSTRAINTS,
    on: "removed",
    kind: "constraint-removed",
    edit: "A constraint or `policy_ref` is removed",
    impact: "breaking",
    authority: "widens",
  },
  {
    at: CONSTRAINTS,
    on: "added",
    kind: "constraint-added",
    edit: "A constraint or `policy_ref` is added",
    impact: "breaking",
    authority: "narrows",
  },
  {
    at: CONSTRAINTS,
    kind: "constraint-changed",
    edit: "`data_access`, another constraint or `policy_ref` is changed; this always needs approval",
    impact: "breaking",
    authority: "varies",
  },
];

/** A signature by the card's own `keyid` is no change of signer, since an edit of `keyid` is reported by itself. */
function signerChange({ before, after, base, head }: Delta): Judgement | Judgement[] {
  const byOwnKey = sameJson(after, [head.data.keyid ?? null]);
  if (byOwnKey && (before === undefined || sameJson(before, [base.data.keyid ?? null]))) return [];
  const [was, now] = [before, after].map((labels) => quoteAll(asList(labels)) || "no key");
  return { message: `The card is now signed by ${now}${before === undefined ? "" : `, and was signed by ${was}`}.` };
}

const identityRows: ChangeRow[] = [
  {
    at: "/card/agent",
    kind: "agent-changed",
    edit: "`agent` is changed in a bare card; of signed cards, one is removed and one added",
    impact: "breaking",
    authority: "unknown",
  },
  {
    at: "/card/keyid",
    when: ({ head }) => isPinnedSigner(head),
    kind: "key-rotated",
    edit: "A signed card moves to a key that the trust roots already pin for agents, so no verifier breaks",
    impact: "additive",
    authority: "unknown",
  },
  {
    at: "/card/keyid",
    kind: "key-changed",
    edit: "`keyid` is changed otherwise",
    impact: "breaking",
    authority: "unknown",
  },
  {
    at: "/card/owner",
    kind: "owner-changed",
    edit: "`owner` is added, changed or removed",
    impact: "breaking",
    authority: "unknown",
  },
  {
    at: "/signers",
    on: "removed",
    kind: "signature-dropped",
    edit: "A signed card is replaced by a bare one",
    impact: "breaking",
    authority: "unknown",
    message: () => "The card is no longer signed.",
  },
  {
    at: "/signers",
    kind: "signer-changed",
    edit: "The signers change; a first signature by the card's own `keyid` is no change",
    impact: "breaking",
    authority: "unknown",
    judge: signerChange,
  },
];

const attestation = ({ before, after, operation }: Delta): string => {
  const value = after ?? before ?? null;
  return `Attestation ${quote(asObject(value).ref ?? value)} was ${operation}.`;
};

const evidenceRows: ChangeRow[] = [
  {
    at: "/card/attestations/*",
    on: "added",
    kind: "attestation-added",
    edit: "An attestation is added",
    impact: "additive",
    authority: "same",
    message: attestation,
  },
  {
    at: "/card/attestations/*",
    kind: "attestation-removed",
    edit: "An attestation is removed",
    impact: "breaking",
    authority: "same",
    message: attestation,
  },
  {
    at: ["/card/evidence_anchor", "/card/capability_provenance", "/card/$schema"],
    kind: "evidence-edited",
    edit: "`evidence_anchor`, `capability_provenance` or `$schema` is edited",
    impact: "editorial",
    authority: "same",
    message: ({ pointer, operation }) => `${fieldName(pointer)} was ${operation}.`,
  },
  {
    at: "/card/*",
    on: "added",
    kind: "field-added",
    edit: "Another field is added",
    impact: "additive",
    authority: "unknown",
  },
];

export const changes: ChangeTable = {
  view,
  rows: [...toolRows, ...capabilityRows, ...constraintRows, ...identityRows, ...evidenceRows],
  otherwise: { impact: "breaking", authority: "unknown" },
  respelling: "none",
};
