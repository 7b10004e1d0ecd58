import type { ChangeRow } from "../../../model/change-table.js";
import { quote } from "../../../text/words.js";
import {
  alongLadder,
  asAddedControl,
  asAllowedPaths,
  asDelegators,
  asGrants,
  asInvocation,
  asOrder,
  asProvider,
  asRestraint,
  describeField,
  idIn,
  taskIn,
} from "./judgements.js";

const WORKFLOW = "/workflows/*";
const TASK = `${WORKFLOW}/tasks/*`;
const under = (block: string, ...fields: string[]): string[] => fields.map((field) => `${block}/${field}`);

const EDITORIAL = { impact: "editorial", authority: "same" } as const;
const WIDENS = { impact: "additive", authority: "widens" } as const;
const NARROWS = { impact: "breaking", authority: "narrows" } as const;
const UNKNOWN = { impact: "breaking", authority: "unknown" } as const;
const BREAKS = { impact: "breaking", authority: "same" } as const;
const BREAKS_EITHER_WAY = { impact: "breaking", authority: "varies" } as const;
const VARIES = { impact: "varies", authority: "varies" } as const;
const GRANT = "widens and is additive; the reverse narrows and breaks";

const OUTLINE: ChangeRow[] = [
  {
    at: ["/version", `${WORKFLOW}/name`],
    kind: "label-changed",
    edit: "`version`, or a workflow's name",
    ...EDITORIAL,
  },
  {
    at: WORKFLOW,
    on: "added",
    kind: "workflow-added",
    edit: "A workflow added",
    ...WIDENS,
    message: ({ keys }) => `Workflow ${quote(idIn(keys[1]))} was added.`,
  },
  {
    at: WORKFLOW,
    on: "removed",
    kind: "workflow-removed",
    edit: "A workflow removed; a new id is a removal and an addition",
    ...NARROWS,
    message: ({ keys }) => `Workflow ${quote(idIn(keys[1]))} was removed.`,
  },
  {
    at: TASK,
    on: "added",
    kind: "task-added",
    edit: "A task or failure handler added",
    ...WIDENS,
    message: (delta) => `Task ${taskIn(delta)} was added.`,
  },
  {
    at: TASK,
    on: "removed",
    kind: "task-removed",
    edit: "A task or failure handler removed",
    ...NARROWS,
    message: (delta) => `Task ${taskIn(delta)} was removed.`,
  },
  {
    at: `${WORKFLOW}/order/*`,
    kind: "order-changed",
    edit: "The order of tasks that share a parent, or of scheduled tasks",
    ...BREAKS,
    judge: asOrder,
  },
  {
    at: "/unexpanded",
    kind: "not-expanded",
    edit: "Any edit of a manifest that is too large to expand",
    ...UNKNOWN,
    message: () => "The manifest changed, and is too large to be compared task by task.",
  },
];

const CONTROLS = ["/authorization_proof", "/authorization", "/evidence", "/verify"];

/** Their places start at a task. */
const FIELDS: ChangeRow[] = [
  {
    at: ["/name", "/identity/subject/display_name"],
    kind: "label-changed",
    edit: "A task's `name`, or `display_name`",
    ...EDITORIAL,
  },
  { at: "/enabled", kind: "task-switched", edit: `A task enabled ${GRANT}`, ...VARIES, judge: alongLadder("additive") },
  {
    at: ["/prompt", "/shell/env/*", "/shell/**", "/target/*", "/verify/shell", "/delivery/to"],
    kind: "action-changed",
    edit: "`prompt`, `shell`, `target`, `verify.shell` or `delivery.to`",
    ...UNKNOWN,
  },
  {
    at: [
      "/auth_profile",
      ...under("/identity", "principal", "run_as", "provider", "provider_config/*", "ref", "scope"),
      ...under("/identity/subject", "principal", "run_as", "issuer"),
      ...under("/identity/auth", "audience", "resource", "provider_config/*", "inputs/*"),
    ],
    kind: "identity-changed",
    edit: "`auth_profile`, or an identity's principal, issuer, `run_as`, provider, `scope`, audience, resource, configuration or inputs",
    ...UNKNOWN,
  },
  {
    at: ["/schedule", "/trigger"],
    on: ["added", "removed"],
    kind: "invocation-changed",
    edit: "A schedule swapped for a trigger, or the reverse; it widens if a condition goes",
    ...BREAKS_EITHER_WAY,
    judge: asInvocation,
  },
  {
    at: "/trigger/condition",
    kind: "condition-changed",
    edit: "A trigger's condition removed widens, added narrows, and edited does neither",
    ...BREAKS_EITHER_WAY,
    judge: asRestraint("same"),
  },
  {
    at: "/trigger/on",
    kind: "invocation-changed",
    edit: "`trigger.on` widens when it becomes `complete`, and narrows when it stops being so",
    ...BREAKS_EITHER_WAY,
    judge: alongLadder("breaking"),
  },
  {
    at: ["/schedule/*", "/trigger/*"],
    kind: "invocation-changed",
    edit: "A schedule, or a trigger's parent or delay",
    ...BREAKS,
  },
  {
    at: ["/approval/gate", "/approval/risk_level"],
    kind: "gate-changed",
    edit: "The gate widens along `auto-reject`, manual, manual that approves on timeout, and none or `auto-approve`; so does a lower `risk_level`. The reverse narrows",
    ...BREAKS_EITHER_WAY,
    judge: alongLadder("breaking"),
  },
  {
    at: "/approval/approver_scope",
    kind: "gate-changed",
    edit: "`approver_scope` dropped widens, added narrows, and replaced is unknown",
    ...BREAKS_EITHER_WAY,
    judge: asRestraint("unknown"),
  },
  {
    at: [
      ...under("/contract", "sandbox", "network", "max_cost_usd"),
      ...["/budgets/*", "/context/limit", "/reliability/max_retries", "/runtime/timeout_ms"],
    ],
    kind: "limit-changed",
    edit: `A looser \`sandbox\` or \`network\`, or a cost, budget, context limit, retry count or timeout raised or unset, ${GRANT}`,
    ...VARIES,
    judge: alongLadder("additive"),
  },
  {
    at: "/contract/allowed_paths",
    kind: "paths-changed",
    edit: `\`allowed_paths\` grown or unset ${GRANT}. Emptied, it is unknown`,
    ...VARIES,
    judge: asAllowedPaths,
  },
  {
    at: CONTROLS,
    on: "removed",
    kind: "control-removed",
    edit: "Proof, authorization, evidence or `verify` removed",
    impact: "breaking",
    authority: "widens",
  },
  {
    at: CONTROLS,
    on: "added",
    kind: "control-added",
    edit: "Proof, authorization, evidence or `verify` added; a command that it runs is also an `action-changed`",
    ...NARROWS,
    judge: asAddedControl,
  },
  {
    at: [
      ...under("/contract", "audit", "required_trust_level", "trust_enforcement"),
      ...["/authorization_proof/verify/required", "/evidence/verify/required"],
      ...["/authorization/on_error", "/verify/on_failure"],
    ],
    kind: "control-changed",
    edit: "`audit`, `required_trust_level` or `trust_enforcement` lowered, or a check made optional or set to `warn`, widens. The reverse narrows",
    ...BREAKS_EITHER_WAY,
    judge: alongLadder("breaking"),
  },
  {
    at: ["/authorization_proof/method", "/authorization/provider", "/evidence/provider"],
    kind: "control-changed",
    edit: "A proof's method, or an authorization or evidence provider, widens when it becomes `none` and narrows when it stops being so. Any other swap is unknown",
    ...BREAKS_EITHER_WAY,
    judge: asProvider,
  },
  {
    at: [
      ...["/authorization_proof/**", "/authorization/ref", "/evidence/ref"],
      ...under("/authorization", "provider_config/*", "decision/**"),
    ],
    kind: "verifier-changed",
    edit: "A proof's keys, issuer, audience, claims or source; a policy's endpoint, configuration or decision values",
    ...UNKNOWN,
  },
  {
    at: [
      ...["/intent/*", "/child_credential_policy"],
      ...under("/identity", "trust/level", "trust/constraints/max_autonomy", "subject/delegation_mode"),
      ...under("/identity", "presentation/handoff", "auth/mode"),
      ...under("/identity/auth/delegation_policy", "max_depth", "require_grant_per_hop"),
    ],
    kind: "autonomy-changed",
    edit: `More trust or autonomy, delegation allowed or deeper, \`plan\` to \`execute\`, \`read_only\` dropped, or more credentials for children ${GRANT}. A move between equals is unknown`,
    ...VARIES,
    judge: alongLadder("additive", "unknown"),
  },
  {
    at: ["/identity/auth/scopes", "/identity/presentation/bindings"],
    kind: "grants-changed",
    edit: `A scope or binding added ${GRANT}`,
    ...VARIES,
    judge: asGrants,
  },
  {
    at: "/identity/auth/delegation_policy/allowed_delegators",
    kind: "grants-changed",
    edit: `A delegator added ${GRANT}. Removing the last is unknown`,
    ...VARIES,
    judge: asDelegators,
  },
  {
    at: "/**",
    kind: "setting-changed",
    edit: "Any other field of an effective task, such as `model_policy`, `output` or `overlap_policy`",
    ...BREAKS,
  },
];

export const rows: ChangeRow[] = [
  ...OUTLINE,
  ...FIELDS.map((row) => ({ ...row, at: [row.at].flat().map((path) => TASK + path), message: describeField })),
];
