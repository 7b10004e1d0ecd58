import { expect, test } from "vitest";
import { fitOf } from "../../src/policy/filters.js";
import { patched, POLICY, PROMOTION, RAIL, rail } from "../support/cards.js";
import { judge, rulesOf } from "../support/judge.js";
import { AGENT, auditOf, gaining, holding, severitiesOf } from "./support.js";

const payments = { capability: "tool", name: "payments.*", except: "payments.read", reason: "Use the ledger." };
const ourHosts = { capability: "host", except: "*.acme.test" };
const denying = (...deny) => ({ [POLICY]: { deny } });
const denials = async (report) => severitiesOf(await report, "policy/denied");

test.each([
  [payments, { name: "Payments.Refund" }, "yes"],
  [payments, { name: "*.refund" }, "yes"],
  [payments, { name: "payments.read" }, "no"],
  [payments, { name: "payments.read*" }, "yes"],
  [payments, { name: "payments.refund", kind: "guard" }, "no"],
  [payments, { name: "payments", matches: ["payments.*"] }, "yes"],
  [payments, { name: "*All* the order tools", inWords: true }, "no"],
  [payments, { name: "⟪tools()⟫", opaque: true }, "maybe"],
  [payments, { name: "payments.⟪verb⟫", opaque: true }, "yes"],
  [payments, { name: "payments.read⟪suffix⟫" }, "yes"],
  [{ name: "*delete*" }, { name: "Read", matches: ["Read(*)"] }, "no"],
  [{ name: "*delete*" }, { name: "Bash(kubectl delete:*)" }, "yes"],
  [{ name: "*kubectl delete*" }, { name: "Bash", matches: ["Bash(*)", "Bash(* *)"] }, "yes"],
  [{ name: "Bash" }, { name: "Bash(ls:*)" }, "yes"],
  [{ name: "Bash", except: "Bash(ls:*)" }, { name: "Bash(ls:*)", matches: ["Bash(ls *)"] }, "no"],
  [ourHosts, { kind: "host", name: "eu.acme.test" }, "no"],
  [ourHosts, { kind: "host", name: "eu.acme.test.evil.test" }, "yes"],
  [ourHosts, { kind: "host", name: "https://⟪host⟫/", opaque: true }, "yes"],
  [ourHosts, { kind: "host", name: "https://⟪x⟫.acme.test/", opaque: true, matches: ["*.acme.test"] }, "maybe"],
])("%j on %j is %s", (filter, held, fit) => expect(fitOf(filter, { kind: "tool", ...held })).toBe(fit));

test("a denied tool is one error at its line, with the reason, even when approved", async () => {
  const twice = denying(payments, { capability: "tool", name: "*.refund" });
  const { findings } = await gaining(twice, ["payments.refund"], { reviews: [{ login: "reviewer" }] });
  expect(findings.filter(({ rule }) => rule === "policy/denied")).toMatchObject([
    { severity: "error", pointer: "/capabilities/tools/1", message: expect.stringContaining("Use the ledger.") },
  ]);
});

const proposing = { "/tool_scope/propose": "payments.refund" };
test.each([
  ["kept beside another gain", AGENT, holding("payments.refund"), holding("payments.refund", "x"), ["warning"]],
  ["narrowed from a pattern", AGENT, holding("*"), holding("payments.refund"), ["warning"]],
  ["widened to a pattern", AGENT, holding("payments.refund"), holding("payments.*"), ["error"]],
  ["joined by another", AGENT, holding("payments.a"), holding("payments.a", "payments.b"), ["error", "warning"]],
  ["removed", AGENT, holding("payments.refund"), holding("x"), []],
  ["perhaps hidden", AGENT, holding("x"), patched(holding("x"), { "/capabilities/tools_sd": ["4f"] }), ["warning"]],
  ["woken", RAIL, rail({ ...proposing, "/level": "L0" }), rail(proposing), ["error"]],
  [
    "moved to a stronger verb",
    RAIL,
    rail(proposing),
    rail({ ...PROMOTION, "/tool_scope/execute": "payments.refund" }),
    ["error"],
  ],
])("a denied tool that is %s", async (_, path, before, after, severities) =>
  expect(await denials(judge({ base: { ...denying(payments), [path]: before }, head: { [path]: after } }))).toEqual(
    severities,
  ),
);

const SUBAGENT = ".claude/agents/helper.md";
const subagent = (tools) => `---\nname: helper\ndescription: Helps.\n${tools ? `tools: ${tools}\n` : ""}---\nHelp.\n`;
test.each([
  ["a new agent that lists it", null, subagent("payments.refund"), ["error"]],
  ["a new agent with no list", null, subagent(), ["warning"]],
  ["an agent that drops its list", subagent("Read"), subagent(), ["error"]],
  ["an agent that gets a list", subagent(), subagent("Read"), []],
])("a denied tool, and %s", async (_, before, after, severities) =>
  expect(
    await denials(judge({ base: { ...denying(payments), [SUBAGENT]: before }, head: { [SUBAGENT]: after } })),
  ).toEqual(severities),
);

test("a card that comes under an entry's `when` has no excuse for what it already held", async () => {
  const card = holding("payments.refund");
  const base = { ...denying({ ...payments, when: { files: "prod" } }), [AGENT]: card };
  expect(await denials(auditOf([base]))).toEqual([]);
  expect(await denials(judge({ base, head: { [AGENT]: null, "prod/a.json": card } }))).toEqual(["error"]);
});

test("an audit fails on an old one, unless it is waived", async () => {
  const files = { ...denying(payments), [AGENT]: holding("payments.refund") };
  const waivers = [{ rule: "policy/denied", files: AGENT, reason: "Pilot", expires: "2099-01-01" }];
  expect(await denials(auditOf([files]))).toEqual(["error"]);
  expect(rulesOf(await auditOf([{ ...files, [POLICY]: { deny: [payments], waivers } }]))).toEqual([
    "notice policy/denied",
  ]);
});

test("`ignore` hides a format, whatever its files are called, unless `cards` lists them", async () => {
  const head = { "a.rail.yaml": rail(), [AGENT]: holding("x") };
  const formatsUnder = async (policy) => {
    const report = await judge({ base: { [POLICY]: policy }, head });
    return [report.verdict, ...report.cards.map(({ format }) => format)];
  };
  expect(await formatsUnder({ ignore: ["rail"] })).toEqual(["pass", "treeship"]);
  expect(await formatsUnder({ ignore: ["rail", "treeship"], cards: [{ files: "a.*" }] })).toEqual(["pass", "rail"]);
});
