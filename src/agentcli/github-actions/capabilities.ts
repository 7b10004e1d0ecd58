import { VERSION } from "../../model/version.js";

/** What the generated workflows enforce. `apply` refuses a task that needs anything false. */
export const CAPABILITIES = {
  scheduler: "github-actions",
  scheduler_version: VERSION,
  // The adapter keeps no store and takes only standalone plans, so it has neither version to offer.
  schema_version: null,
  handoff_version: null,
  features: {
    runtime_execution: true,
    timeout_support: "runtime",
    approvals: "runtime",
    root_approval_gate: true,
    structured_output_format: true,
    approval_scope_enforcement: false,
    identity_declaration: false,
    runtime_identity_resolution: false,
    credential_handoff: false,
    delegation_validation: false,
    trust_evaluation: false,
    authorization_hook: false,
    authorization_proof_verification: false,
    evidence_generation: false,
    audit_export: false,
    handoff_v4_artifact: false,
    agent_execution: false,
    sandbox_enforcement: false,
    path_enforcement: false,
    network_enforcement: false,
    cost_enforcement: false,
    intent_enforcement: false,
    message_delivery: false,
    at_least_once: false,
    delete_after_run: false,
  },
};
