import type { ChangeRow } from "../../../model/change-table.js";
import { quote } from "../../../text/words.js";
import {
  asAddedControl,
  asOrder,
  describeField,
  idIn,
  isMalformedList,
  losesLastItem,
  staysLevel,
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
const VARIES = { impact: "varies", impactOfGain: "additive", authority: "varies" } as const;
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
const DELEGATORS = "/identity/auth/delegation_policy/allowed_delegators";
const GRANT_LISTS = ["/identity/auth/scopes", "/identity/presentation/bindings", DELEGATORS];

/** The rows for the fields of a task. Their places are relative to the task. */
const FIELDS: ChangeRow[] = [
  {
    at: ["/name", "/identity/subject/display_name"],
    kind: "label-changed",
    edit: "A task's `name`, or `display_name`",
    ...EDITORIAL,
  },
  { at: "/enabled", kind: "task-switched", edit: `A task enabled ${GRANT}`, ...VARIES },
  {
    at: ["/shell/env/*", "/shell/**", "/verify/shell"],
    kind: "action-changed",
    holds: "command",
    edit: "`shell` or `verify.shell`. Another program or command, or a secret added to `env`, widens; the rest is unknown",
    ...BREAKS_EITHER_WAY,
  },
  {
    at: "/target/agent_id",
    kind: "action-changed",
    edit: "Another `agent_id` widens; on a shell task it is unknown",
    ...BREAKS_EITHER_WAY,
  },
  {
    at: ["/prompt", "/target/*", "/delivery/to"],
    kind: "action-changed",
    edit: "`prompt`, the rest of `target`, or `delivery.to`",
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
    edit: "`auth_profile`, or an identity's principal, issuer, `run_as`, provider, `scope`, audience, resource, configuration or inputs. A new or other credential widens; the rest is unknown",
    holds: "credential",
    ...BREAKS_EITHER_WAY,
  },
  {
    at: ["/schedule", "/trigger"],
    on: ["added", "removed"],
    kind: "invocation-changed",
    edit: "A schedule swapped for a trigger, or the reverse, unless a condition or `on: complete` comes or goes with it",
    ...BREAKS,
  },
  {
    at: "/trigger/condition",
    on: "changed",
    kind: "condition-changed",
    edit: "A trigger's condition edited",
    ...BREAKS,
  },
  {
    at: "/trigger/condition",
    kind: "condition-changed",
    edit: "A trigger's condition removed widens, and added narrows",
    ...BREAKS_EITHER_WAY,
  },
  {
    at: "/trigger/on",
    when: (delta) => !staysLevel(delta),
    kind: "invocation-changed",
    edit: "`trigger.on` widens when it becomes `complete`, and narrows when it stops being so",
    ...BREAKS_EITHER_WAY,
  },
  {
    at: ["/schedule/*", "/trigger/*"],
    kind: "invocation-changed",
    edit: "A schedule, or a trigger's parent or delay",
    ...BREAKS,
  },
  {
    at: "/approval/gate",
    when: staysLevel,
    kind: "gate-changed",
    edit: "No gate swapped for `auto-approve`, or the reverse",
    ...BREAKS,
  },
  {
    at: ["/approval/gate", "/approval/risk_level"],
    kind: "gate-changed",
    edit: "The gate widens along `auto-reject`, manual, manual that approves on timeout, and none or `auto-approve`; so does a lower `risk_level`. The reverse narrows",
    ...BREAKS_EITHER_WAY,
  },
  {
    at: "/approval/approver_scope",
    kind: "gate-changed",
    edit: "`approver_scope` dropped widens, added narrows, and replaced is unknown",
    ...BREAKS_EITHER_WAY,
  },
  {
    at: [
      ...under("/contract", "sandbox", "network", "max_cost_usd"),
      ...["/budgets/*", "/context/limit", "/reliability/max_retries", "/runtime/timeout_ms"],
    ],
    kind: "limit-changed",
    edit: `A looser \`sandbox\` or \`network\`, or a cost, budget, context limit, retry count or timeout raised or unset, ${GRANT}`,
    ...VARIES,
  },
  {
    at: "/contract/allowed_paths",
    when: (delta) => isMalformedList(delta) || (delta.operation === "changed" && losesLastItem(delta)),
    kind: "paths-changed",
    holds: "data",
    edit: "`allowed_paths` emptied, or not a list",
    ...UNKNOWN,
  },
  {
    at: "/contract/allowed_paths",
    kind: "paths-changed",
    edit: `\`allowed_paths\` grown or unset ${GRANT}`,
    ...VARIES,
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
    edit: "Proof, authorization, evidence or `verify` added; a command that it runs widens",
    otherKinds: ["action-changed"],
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
  },
  {
    at: ["/authorization_proof/method", "/authorization/provider", "/evidence/provider"],
    kind: "control-changed",
    edit: "A proof's method, or an authorization or evidence provider, widens when it becomes `none` and narrows when it stops being so. Any other swap is unknown",
    ...BREAKS_EITHER_WAY,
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
  },
  {
    at: DELEGATORS,
    when: losesLastItem,
    kind: "grants-changed",
    holds: "agent",
    edit: "The last delegator removed",
    ...UNKNOWN,
  },
  {
    at: GRANT_LISTS,
    when: isMalformedList,
    kind: "grants-changed",
    holds: "credential",
    edit: "Scopes, bindings or delegators that are not a list",
    ...UNKNOWN,
  },
  { at: GRANT_LISTS, kind: "grants-changed", edit: `A scope, binding or delegator added ${GRANT}`, ...VARIES },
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
