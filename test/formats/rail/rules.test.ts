import { describe, expect, test } from "vitest";
import { RAIL, rail } from "../../support/cards.js";
import { judge, rulesOf, validateFiles } from "../../support/judge.js";
import { faultsOf, findings, L3, L4 } from "./support.js";

const HIGH = { ...L4, "/risk": "high" };
const FIELDS = { "/x_approver": "Duty manager", "/x_on_timeout": "reject" };
const at = (level, more) => ({ ...L3, "/level": level, ...more });

test.each([
  ["an execute tool at L2", at("L2"), ["error level-tools"]],
  ["a propose tool at L1", { "/level": "L1" }, ["error level-tools"]],
  ["both at L1", at("L1"), ["error level-tools", "error level-tools"]],
  ["tools kept at L0", at("L0"), []],
  ["an execute tool for an exception", at("L1, L4 pause"), []],
  ["an execute tool in a range", at("L2 to L3"), []],
  ["a placeholder is no tool", { "/tool_scope/execute": "TBD" }, ["error placeholder"]],
  ["L4 with nothing to execute", { "/level": "L4" }, ["warning level-unused"]],
  ["a falling range", { "/level": "L3 to L2" }, ["error level-range"]],
  ["a flat range", { "/level": "L2 to L2" }, ["error level-range"]],
  ["high risk at L4", HIGH, ["error risk-level"]],
  ["high risk in a range up to L4", { ...HIGH, "/level": "L3 to L4" }, ["error risk-level"]],
  ["high risk with a lower exception", { ...HIGH, "/level": "L4, L3 refunds" }, ["error risk-level"]],
  ["high risk on everything", { ...HIGH, "/level": "L4 on all actions" }, ["error risk-level"]],
  ["high risk on one scope", { ...HIGH, "/level": "L4 on routing only" }, []],
  ["high risk for one action", { ...HIGH, "/level": "L1, L4 pause" }, []],
  ["no gate in a range over L3", at("L2 to L4", { "/gate": "None." }), ["error gate-missing"]],
  ["no gate for an action held to L3", at("L4, L3 refunds", { "/gate": "None." }), ["error gate-missing"]],
  ["no gate at L4", at("L4", { "/gate": "None." }), []],
  ["no gate at L2", { "/gate": "None." }, []],
  ["no word on timeouts at L2", { "/gate": "The lead approves." }, []],
  ["no limits at L3", at("L3", { "/limits": "None." }), []],
  ["no limits on an L4 exception", at("L2, L4 pause", { "/limits": "None." }), ["error unbounded"]],
  ["a wildcard at L0", { "/level": "L0", "/tool_scope/execute": "*" }, ["error unbounded"]],
  ["a wildcard for reading", { "/tool_scope/read": "*" }, []],
  ["no kill switch at L0", { "/level": "L0", "/kill_switch": "None." }, []],
  ["no ledger at L2", { "/ledger": "None." }, []],
  [
    "one name on both sides",
    { "/x_requester": "Analyst", "/x_approver": ["Lead", "the analyst"] },
    ["error self-approval"],
  ],
  ["the agent as approver", { "/x_approver": "Refund drafter" }, ["error self-approval"]],
  ["different names", { "/x_requester": ["Analyst"], "/x_approver": "Senior analyst" }, []],
  [
    "names and prose agree on one mistake",
    { "/x_requester": "A", "/x_approver": "a", "/gate": "The requester approves." },
    ["error self-approval"],
  ],
  [
    "a gate that names nobody",
    at("L3", { "/gate": "See the runbook. On timeout it expires." }),
    ["warning gate-unclear"],
  ],
  ["fields settle a gate that says nothing", at("L3", { "/gate": "See the runbook.", ...FIELDS }), []],
  [
    "fields do not settle a hint",
    at("L3", { "/gate": "The requester confirms.", ...FIELDS }),
    ["warning gate-unclear"],
  ],
  ["a timeout that proceeds", { "/x_on_timeout": "proceed" }, ["error gate-fails-open"]],
  ["an unknown outcome of a timeout", { "/x_on_timeout": "approve" }, ["warning gate-unclear"]],
  ["a program as approver", { "/x_approver": ["Lead", "Review bot"] }, ["warning gate-unclear"]],
  ["running unapproved at L4", at("L4", { "/gate": "Refunds within the limits are auto-approved." }), []],
  ["a list of bans", { "/gate": "The lead approves. Not allowed:\n- Self-approval" }, ["warning gate-unclear"]],
  [
    "names do not excuse plain prose",
    { "/x_requester": "Analyst", "/x_approver": "Lead", "/gate": "The requester approves." },
    ["error self-approval"],
  ],
  [
    "placeholders are no names",
    { "/x_requester": "TBD", "/x_approver": "TBD" },
    ["error placeholder", "error placeholder"],
  ],
])("%s", (_name, patch, expected) => expect(findings(patch)).toEqual(expected));

test("a warning quotes the unclear sentence", () => {
  const [fault] = faultsOf(rail({ "/gate": "Evidence is attached. The requester confirms the refund." }));
  expect(fault.message).toBe("The gate may let the requester approve: `The requester confirms the refund`.");
});

test("a gate in another language is listed as not checked", async () => {
  const report = await validateFiles({
    [RAIL]: rail({ ...L3, "/gate": "Die Teamleitung genehmigt jede Erstattung." }),
  });
  expect(report.findings).toEqual([]);
  expect(report.skipped.map(({ rule }) => rule).sort()).toEqual(["rail/gate-fails-open", "rail/self-approval"]);
});

test.each([
  ["L2", "L4", ["warning rail/level-jump"]],
  ["L2", "L2, L4 pause", ["warning rail/level-jump"]],
  ["L3", "L4", []],
  ["L0", "L4", []],
])("a change from %s to %s", async (from, to, expected) => {
  const report = await judge({
    base: { [RAIL]: rail(at(from)) },
    head: { [RAIL]: rail(at(to, { "/version": "1.1" })) },
  });
  expect(rulesOf(report)).toEqual(expected);
});

// Anything quadratic would not end.
describe.each(["/gate", "/limits", "/owner", "/level", "/tool_scope/execute"])("a huge %s", (pointer) => {
  test.each(["a", " ", "*", "the requester and ", "(", "if not on timeout, "])("of %j is judged", (unit) => {
    const text = `The lead is the owner of ${unit.repeat(2 ** 18 / unit.length)}`;
    expect(findings({ ...L4, [pointer]: text }).filter((finding) => finding.startsWith("error"))).toEqual([]);
  });
});
