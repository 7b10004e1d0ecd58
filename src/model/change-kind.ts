import type { CapabilityKind } from "./capability.js";

/** The kinds that the comparison of capabilities gives, in every format. */
export const CAPABILITY_MOVES = ["added", "removed", "changed", "raised", "lowered"] as const;

/** The kinds that no format's table has to name. */
export const GENERAL_KINDS = [
  "field-added",
  "field-removed",
  "field-changed",
  "respelled",
  "link-changed",
  "card-added",
  "card-removed",
  "card-moved",
  "card-activated",
  "card-unreadable",
  "restraint-removed",
  "policy-edited",
] as const;

/** The ways in which a JSON Schema inside a card can change. */
export const SCHEMA_KINDS = [
  "alternative-added",
  "alternative-removed",
  "annotation-changed",
  "constraint-annotation",
  "constraint-loosened",
  "constraint-narrowed",
  "default-changed",
  "enum-grown",
  "enum-narrowed",
  "object-closed",
  "object-opened",
  "property-added",
  "property-removed",
  "required-added",
  "required-removed",
  "schema-respelled",
  "schema-undecided",
  "type-changed",
  "type-loosened",
  "type-narrowed",
] as const;

export type SchemaKind = (typeof SCHEMA_KINDS)[number];

/** The lists whose items come and go under a kind of their own, such as `hazard-added`. */
export type ListedNoun =
  | "input"
  | "output"
  | "stream"
  | "task-kind"
  | "tag"
  | "interlock"
  | "resource-kind"
  | "mode"
  | "session-mode"
  | "effect"
  | "hazard"
  | "precondition"
  | "postcondition"
  | "example";

/** Every kind of change. Policies name them in `when.kind`, so none may be renamed or dropped. */
export type ChangeKind =
  | `${CapabilityKind}-${(typeof CAPABILITY_MOVES)[number]}`
  | (typeof GENERAL_KINDS)[number]
  | `${ListedNoun}-${"added" | "removed"}`
  | `${"" | "input-" | "output-"}${SchemaKind}`
  | "instructions-changed"
  | "malformed"
  | "risk-raised-to-r3"
  | "accept-grown"
  | "accept-reduced"
  | "action-changed"
  | "agent-key-changed"
  | "algorithm-changed"
  | "alternative-added"
  | "alternative-removed"
  | "approval-dropped"
  | "approval-required"
  | "attestation-added"
  | "attestation-removed"
  | "auth-dropped"
  | "auth-required"
  | "authority-edited"
  | "capability-added"
  | "capability-changed"
  | "capability-removed"
  | "class-deprecated"
  | "class-destabilised"
  | "class-replaced"
  | "class-stabilised"
  | "condition-changed"
  | "connection-added"
  | "connection-optional"
  | "connection-removed"
  | "connection-required"
  | "constraint-added"
  | "constraint-changed"
  | "constraint-moved"
  | "constraint-removed"
  | "content-type-changed"
  | "control-added"
  | "control-changed"
  | "control-edited"
  | "control-removed"
  | "delegation-allowed"
  | "delegation-ended"
  | "description-edited"
  | "effect-changed"
  | "encryption-offered"
  | "encryption-optional"
  | "encryption-removed"
  | "encryption-required"
  | "evidence-edited"
  | "extension-added"
  | "extension-changed"
  | "extension-edited"
  | "extension-optional"
  | "extension-removed"
  | "extension-required"
  | "fingerprint-changed"
  | "flow-added"
  | "flow-removed"
  | "grants-changed"
  | "identity-changed"
  | "input-changed"
  | "input-optional"
  | "input-required"
  | "input-schema-changed"
  | "interface-added"
  | "interface-changed"
  | "interface-preferred"
  | "interface-removed"
  | "invocation-changed"
  | "key-changed"
  | "key-rotated"
  | "label-changed"
  | "level-lowered"
  | "level-raised"
  | "limit-allowed"
  | "limit-described"
  | "limit-moved"
  | "limit-operator"
  | "limit-relaxed"
  | "limit-tightened"
  | "limit-unit"
  | "limit-window"
  | "meaning-changed"
  | "mode-added"
  | "mode-removed"
  | "name-changed"
  | "not-expanded"
  | "order-changed"
  | "other-auth-edited"
  | "output-changed"
  | "output-guaranteed"
  | "output-not-guaranteed"
  | "output-schema-changed"
  | "owner-changed"
  | "paths-changed"
  | "permit-added"
  | "permit-dropped"
  | "pkce-dropped"
  | "pkce-required"
  | "risk-lowered"
  | "risk-raised"
  | "running-time-lowered"
  | "running-time-raised"
  | "runtime-changed"
  | "scheme-added"
  | "scheme-changed"
  | "scheme-removed"
  | "scheme-url-added"
  | "scope-added"
  | "scope-offered"
  | "scope-removed"
  | "scope-withdrawn"
  | "setting-changed"
  | "signature-dropped"
  | "signer-changed"
  | "size-lowered"
  | "size-raised"
  | "stream-changed"
  | "stream-schema-changed"
  | "stream-shared"
  | "subagents-lowered"
  | "subagents-raised"
  | "subagents-unlimited"
  | "tags-renamed"
  | "task-added"
  | "task-removed"
  | "task-switched"
  | "tool-disclosed"
  | "tool-redundant"
  | "tool-unread"
  | "tools-granted"
  | "tools-hidden"
  | "tools-withdrawn"
  | "unit-changed"
  | "unused-default-changed"
  | "verb-changed"
  | "verifier-changed"
  | "web-app-added"
  | "web-app-removed"
  | "webhooks-off"
  | "webhooks-on"
  | "workflow-added"
  | "workflow-removed";
