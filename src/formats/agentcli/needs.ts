import type { Json } from "../../model/json.js";

/** An effective task, whether it comes from a manifest or from a plan. */
export interface TaskFacts {
  scheduled: boolean;
  /** Whether the task waits for an approval. */
  gated: boolean;
  /** Gives the value at a path of the task, or undefined when it is unset. */
  valueAt(path: string): Json | undefined;
}

/** Something that a task asks of its runtime. */
export interface Need {
  /** A capability map lists the feature under this key of `features`. */
  feature: string;
  /** The field that asks for it. */
  path: string;
  /** The words that follow "needs" in a message. */
  what: string;
  /** The values of the field that ask for nothing. */
  idle?: Json[];
  when?: (task: TaskFacts) => boolean;
  /** Not every map names this feature, so only an outright `false` refuses it. */
  optional?: boolean;
}

const STANDARD: Need[] = [
  {
    feature: "root_approval_gate",
    path: "/approval",
    what: "an approval before a scheduled task",
    when: ({ scheduled, gated }) => scheduled && gated,
  },
  { feature: "approval_scope_enforcement", path: "/approval/approver_scope", what: "a limit on who may approve" },
  { feature: "structured_output_format", path: "/output/format", what: "a check of its output's format" },
  { feature: "authorization_hook", path: "/authorization/ref", what: "an authorization decision" },
  { feature: "trust_evaluation", path: "/contract/required_trust_level", what: "a check of its trust level" },
  { feature: "evidence_generation", path: "/evidence/ref", what: "evidence of each run" },
  {
    feature: "credential_handoff",
    path: "/identity/presentation/handoff",
    what: "a handoff of credentials",
    idle: ["none"],
  },
  {
    feature: "credential_handoff",
    path: "/child_credential_policy",
    what: "narrowed credentials for its children",
    idle: ["none", "inherit", "independent"],
  },
];

const OPTIONAL: Need[] = [
  { feature: "authorization_proof_verification", path: "/authorization_proof/ref", what: "a verified proof" },
  { feature: "runtime_identity_resolution", path: "/identity/provider", what: "credentials", idle: ["none"] },
  { feature: "runtime_identity_resolution", path: "/auth_profile", what: "credentials" },
  {
    feature: "delegation_validation",
    path: "/identity/subject/delegation_mode",
    what: "a check of its delegation",
    idle: ["none"],
  },
  // The rest are cardwarden's names for what the standard leaves unnamed.
  { feature: "agent_execution", path: "/prompt", what: "an agent to run its prompt" },
  { feature: "sandbox_enforcement", path: "/contract/sandbox", what: "a sandbox", idle: ["none"] },
  { feature: "path_enforcement", path: "/contract/allowed_paths", what: "a limit on the paths that it touches" },
  { feature: "network_enforcement", path: "/contract/network", what: "a limit on its network", idle: ["unrestricted"] },
  { feature: "cost_enforcement", path: "/contract/max_cost_usd", what: "a limit on its cost" },
  { feature: "intent_enforcement", path: "/intent/mode", what: "to be held to planning", idle: ["execute"] },
  { feature: "intent_enforcement", path: "/intent/read_only", what: "to be held to reading", idle: [false] },
  { feature: "message_delivery", path: "/delivery/mode", what: "its result announced", idle: ["none"] },
  {
    feature: "at_least_once",
    path: "/reliability/guarantee",
    what: "a guarantee that it runs",
    idle: ["at-most-once"],
  },
  { feature: "delete_after_run", path: "/delete_after_run", what: "to be deleted after one run", idle: [false] },
];

const NEEDS = [...STANDARD, ...OPTIONAL.map((need) => ({ ...need, optional: true }))];

/** What a task asks for that a runtime with these features does not offer. */
export const unmetNeeds = (task: TaskFacts, features: Readonly<Record<string, Json>>): Need[] =>
  NEEDS.filter(({ feature, path, idle, when, optional }) => {
    // A feature may be a word, such as "portable". Any other value is no promise.
    const offer = features[feature];
    const offered = offer === true || (typeof offer === "string" && !/^(?:|false|none|no)$/i.test(offer));
    if (offered || (optional && offer === undefined)) return false;
    const value = task.valueAt(path);
    return value !== undefined && !idle?.includes(value) && (when?.(task) ?? true);
  });
