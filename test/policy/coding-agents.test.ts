import { expect, test } from "vitest";
import { diff } from "../../src/index.js";
import { POLICY } from "../support/cards.js";
import { judge, rulesOf, snapshotOf, validateFiles } from "../support/judge.js";
import { severitiesOf } from "./support.js";

const SETTINGS = ".claude/settings.json";
const GEMINI = ".gemini/settings.json";
const AGENT = ".claude/agents/tester.md";
const allowing = (...allow) => ({ [SETTINGS]: { permissions: { allow } } });
const page = (fields) => `---\n${fields}\n---\nRun the tests.\n`;
const agent = (more = "", name = "tester") => ({ [AGENT]: page(`name: ${name}\ndescription: Tests.\n${more}`) });

/** Whether `deny` refuses a branch, and whether an approval rule with the same filter asks for its own approver. */
async function caughtBy(filter, base, head) {
  const reviews = [{ login: "reviewer" }];
  const under = (policy) => judge({ base: { ...base, [POLICY]: policy }, head, reviews });
  const denied = await under({ deny: [filter] });
  const routed = await under({ approval: { rules: [{ when: filter, from: ["@owner"] }] } });
  return [severitiesOf(denied, "policy/denied").includes("error"), routed.verdict === "needs-approval"];
}

test.each([
  ["tool", "Bash(rm*)", "Bash", true],
  ["tool", "Bash*", "Bash(*)", true],
  ["tool", "*delete*", "Bash", true],
  ["tool", "*delete*", "Bash(*)", true],
  ["tool", "*delete*", "Bash(ls:*)", false],
  ["tool", "*.refund", "Bash", false],
  ["tool", "*kubectl delete*", "Bash(kube*)", true],
  ["tool", "*kubectl delete*", "Read", false],
  ["tool", "Bash(git push:*)", "Bash(git push origin main)", true],
  ["tool", "Bash(git push *)", "Bash(git push)", true],
  ["tool", "Bash(git push:*)", "Bash(git pull:*)", false],
  ["tool", "delete_*", "mcp__github__delete_repo", true],
  ["tool", "Bash", "mcp__github", false],
  ["host", "*.evil.test", "WebFetch(domain:www.evil.test)", true],
  ["host", "*.evil.test", "WebFetch", true],
  ["host", "*.evil.test", "WebFetch(domain:docs.acme.test)", false],
])("a policy on the %s %s meets the rule %s: %s", async (capability, name, rule, meets) =>
  expect(await caughtBy({ capability, name }, allowing(), allowing(rule))).toEqual([meets, meets]),
);

test("a missing list does not give a banned tool, and lifting the ban does", async () => {
  const filter = { capability: "tool", name: "Bash(rm*)" };
  const banning = agent("disallowedTools: Bash");
  expect(await caughtBy(filter, agent("tools: Read"), banning)).toEqual([false, true]);
  expect(await caughtBy(filter, agent("tools: Read"), agent("disallowedTools: bash"))).toEqual([true, true]);
  expect(await caughtBy(filter, banning, agent())).toEqual([true, true]);
  const server = (more) => ({ [GEMINI]: { mcpServers: { db: { command: "db", ...more } } } });
  const drop = { capability: "tool", name: "drop" };
  expect(await caughtBy(drop, server({ excludeTools: ["drop"] }), server())).toEqual([true, true]);
});

const SKILL = { ".claude/skills/ship/SKILL.md": page("description: Ships.") };
const MOVED = { ".claude/skills/ship/SKILL.md": null, ".claude/skills/send/SKILL.md": page("description: Ships.") };

test.each([
  [{ deny: ["Agent(tester)"] }, agent("", "checker"), true],
  [{ ask: ["Task(tester)"] }, agent("", "checker"), true],
  [{ allow: ["Agent(checker)"] }, agent("", "checker"), true],
  [{ deny: ["Agent(tester)", "Agent(checker)"] }, agent("", "checker"), false],
  [{ deny: ["Agent(other)"], allow: ["Agent(tester)"] }, agent("", "checker"), false],
  [{ deny: ["Skill(ship *)"] }, MOVED, true],
  [{ deny: ["Skill"] }, MOVED, false],
])("under %j, the renaming %# needs approval: %s", async (permissions, head, isGated) => {
  const report = await judge({ base: { ...agent(), ...SKILL, [SETTINGS]: { permissions } }, head, reviews: [] });
  expect(rulesOf(report)).toEqual(isGated ? ["error approval/missing"] : []);
});

test("a subagent that was skipped needs approval to come into force", async () => {
  const report = await judge({ base: { [AGENT]: page("name: tester") }, head: agent(), reviews: [] });
  expect(rulesOf(report)).toEqual(["error approval/missing"]);
});

test("settings with no server are one card, and losing the last server is free", async () => {
  const { cards } = await validateFiles({ [GEMINI]: { ui: {} } });
  expect(cards.map(({ format }) => format)).toEqual(["agent-settings"]);
  const base = { [GEMINI]: { mcpServers: { db: { command: "db" } } } };
  expect(rulesOf(await judge({ base, head: { [GEMINI]: {} }, reviews: [] }))).toEqual([]);
});

test.each([
  `curl -H "X-Shop: hunter2" example.test`,
  "curl https://example.test/?key=hunter2",
  "mysql -u root -phunter2",
  "sshpass -p hunter2 ssh box",
  "redis-cli -a hunter2",
  "GH_PAT=hunter2 make",
])("the secret in the rule for %s is not printed", async (command) => {
  const report = await judge({ base: allowing(), head: allowing(`Bash(${command})`) });
  expect(report.cards[0].changes).toMatchObject([{ authority: "widens" }]);
  expect(JSON.stringify(report)).not.toContain("hunter2");
});

test("diff reads a copy of the settings like the settings", async () => {
  const snapshot = snapshotOf({ "old.json": allowing()[SETTINGS], ...allowing("Bash") });
  const { cards } = await diff({ snapshot, base: "old.json", head: SETTINGS });
  expect(cards[0].changes).toMatchObject([{ authority: "widens", capability: { name: "Bash" } }]);
});
