const card = (id, format, version, more = {}) => ({
  path: format === "rail" ? `rails/${id}.yaml` : `agents/${id}/agent-card.json`,
  format,
  id,
  status: "unchanged",
  version: { head: version, needs: "none" },
  changes: [],
  ...more,
});
const railCard = (id, version, level, risk, owner, grants, history = []) =>
  card(id, "rail", version, { level, risk, owner, grants, history });
const event = (commit, date, version, ...gains) => ({
  commit,
  date: `${date}T09:00:00Z`,
  status: version === "1.0" ? "added" : "modified",
  version,
  gains,
});

export const finding = (more) => ({
  rule: "rail/risk-level",
  severity: "error",
  path: "rails/refund-issuer.yaml",
  card: "refund-issuer",
  line: 5,
  column: 8,
  pointer: "/level",
  message: "This high-risk rail acts alone at `L4`.",
  help: "Lower it to `L3`, or name the one action that may run alone.",
  ...more,
});

/** An audit of an invented company. */
export const sampleReport = (more = {}) => ({
  schemaVersion: 1,
  verdict: "fail",
  repository: "example/agents",
  cards: [
    card("docs-search", "a2a", "1.10.0", { grants: ["Skills: search, summarise"] }),
    card("translator", "blocks", "1.9.0"),
    railCard(
      "campaign-pauser",
      "2.1",
      "L1, L4 pause",
      "medium",
      "Growth lead",
      ["Executes: pause_campaign"],
      [event("77c01be", "2026-08-11", "2.1", "`pause` now runs at `L4`.")],
    ),
    railCard("invoice-matcher", "1.4", "L2", "medium", "Finance controller", ["Proposes: draft_match"]),
    railCard(
      "refund-issuer",
      "1.2",
      "L4",
      "high",
      "Support operations",
      ["Executes: issue_refund", "Reads: get_order, get_return"],
      [
        event("4be91d0", "2026-03-02", "1.0"),
        event("a17f3c9", "2026-06-18", "1.1", "The level rose from `L2` to `L3`."),
        event("e52d8b4", "2026-12-09", "1.2", "The level rose from `L3` to `L4`."),
      ],
    ),
    railCard("report-reader", "1.0", "L1", "low", "Data lead", ["Reads: run_query"]),
    railCard("segment-drafter", "1.3", "L2", "medium", "Growth lead", ["Proposes: draft_segment"]),
    railCard("ticket-router", "3.0", "L3", "low", "Support operations", ["Executes: assign_ticket"]),
  ],
  findings: [
    finding(),
    finding({
      rule: "file/syntax",
      path: "old/agent-card.json",
      card: undefined,
      line: 1,
      message: "This file is empty.",
      help: "Restore its content, or delete it.",
    }),
    finding({
      rule: "policy/waiver-unused",
      severity: "warning",
      path: ".github/cardwarden.yml",
      card: undefined,
      message: "The waiver of `card/duplicate` matches no finding.",
      help: "Remove it, or correct its `files`.",
    }),
    finding({
      rule: "rail/level-jump",
      severity: "warning",
      path: "rails/campaign-pauser.yaml",
      card: "campaign-pauser",
      message: "The level rose by three steps.",
      help: "Raise it one step at a time.",
    }),
  ],
  approval: { state: "not-needed", required: 0, approvers: [] },
  approvals: [
    {
      path: "rails/campaign-pauser.yaml",
      card: "campaign-pauser",
      change: "`pause` now runs at `L4`.",
      commit: "77c01be",
      pullRequest: 41,
      requester: "requester",
      approvers: ["reviewer"],
      time: "2026-08-11T09:00:00Z",
      state: "satisfied",
    },
    {
      path: "rails/refund-issuer.yaml",
      card: "refund-issuer",
      change: "The level rose from `L3` to `L4`.",
      commit: "e52d8b4",
      pullRequest: null,
      requester: null,
      approvers: [],
      time: "2026-12-09T09:00:00Z",
      state: "missing",
    },
  ],
  skipped: [{ rule: "treeship/signature", reason: "The policy names no `trust` file." }],
  ...more,
});
