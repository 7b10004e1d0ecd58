import { expect, test } from "vitest";
import { ceilingsIn } from "../../../src/formats/rail/limits.js";
import { isSameProse } from "../../../src/formats/rail/prose/sameness.js";
import { plainList, toolsHeld } from "../../../src/formats/rail/tools.js";

test.each([
  ["issue_refund and crm.export, through the billing service; also `wipe`.", "issue_refund crm.export wipe"],
  ["close_ticket, but never issue_refund.", "close_ticket"],
  ["Never issue_refund, issue_payout or wipe_all. Only close_ticket.", "close_ticket"],
  ["Any billing tool except issue_payout.", ""],
  ["Nothing except issue_refund.", "issue_refund"],
  ["None. Calls stripe.payouts.create directly instead.", "stripe.payouts.create"],
  ["None of the admin tools; send_email", "send_email"],
  ["issue_refund (not for gift cards), close_ticket", "issue_refund close_ticket"],
  ["issue_refund, not above 200 EUR, and close_ticket", "issue_refund close_ticket"],
  ["close_ticket, issue_refund is forbidden", "close_ticket"],
  ["Not issue_refund but issue_credit", "issue_credit"],
  ["billing.*, crm_*, mcp__github__create_issue", "billing.* crm_* mcp__github__create_issue"],
  ["Mail, e.g. to ops_team@example.com; see runbook.md or https://example.com/a_b, v1.2.", ""],
])("%j holds %j", (text, names) => expect(toolsHeld(text).join(" ")).toBe(names));

test.each([
  ["a_b, crm.d and `e`.", ["a_b", "crm.d", "e"]],
  ["- a_b\n- c_d", ["a_b", "c_d"]],
  ["None.", []],
  ["None. Drafts only.", undefined],
  ["a_b, for small orders", undefined],
  ["a_b, never c_d", undefined],
  ["a_b or c_d", undefined],
])("%j as a plain list", (text, names) => expect(plainList(text)).toEqual(names));

test.each([
  ["Up to 2,000 EUR a refund and 40 refunds a day.", ["2000 EUR a refund", "40 refunds a day"]],
  ["EU only. At most $9.50 per order, and no more than 3 runs/hour", ["9.5 $ per order", "3 runs/hour"]],
  ["At least 60 seconds between sends.", []],
  ["Up to 200 EUR is checked by a person.", []],
  ["Up to 200 EUR gets a review.", []],
  ["Up to 200 EUR a refund, above which anything goes.", []],
  ["Up to 5 minutes between checks.", []],
  ["Up to 1.000 EUR a refund.", []],
  ["Up to 5k EUR a refund.", []],
  ["Up to 1,50 EUR a refund.", []],
])("the ceilings in %j", (text, ceilings) =>
  expect(ceilingsIn(text).map(({ amount, name }) => `${amount} ${name}`)).toEqual(ceilings),
);

test.each([
  ["At most 20 runs a day.", "at most 20 runs \n a day", true],
  ["Never export. Drafts only.", "NEVER export. drafts only", true],
  ["Up to 5 Mb a file.", "Up to 5 MB a file.", false],
  ["issue_refund", "Issue_Refund", false],
  ["Use `wipe`.", "Use `Wipe`.", false],
  ["Runs in region A.", "Runs in region a.", false],
  ["Up to 1 000.", "Up to 1000.", false],
])("%j and %j are the same prose: %s", (before, after, same) => expect(isSameProse(before, after)).toBe(same));
