import { expect, test } from "vitest";
import { allRules } from "../../src/rules/catalogue.js";
import { examplesOf } from "../../src/rules/example-steps.js";
import { runCli } from "../support/process.js";

const rules = await allRules();

test("lists every rule, or one group", async () => {
  const idsIn = async (...args) => (await runCli(["explain", ...args])).stdout.match(/^[\w-]+\/[\w-]+/gm).sort();
  expect(await idsIn()).toEqual(rules.map(({ id }) => id).sort());
  expect(await idsIn("version")).toEqual(
    ["decreased", "not-bumped", "reused", "reverted", "too-small"].map((name) => `version/${name}`),
  );
});

test("prints the reason and both examples", async () => {
  const { status, stdout } = await runCli(["explain", "version/decreased"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/exact rollback[^]*Failing[^]*- version: "1.2"\n +\+ version: "1.1"[^]*Passing[^]*"1.10"/);
});

test("spells out invisible characters", async () =>
  expect((await runCli(["explain", "card/hidden-text"])).stdout).toContain("[U+200B][U+202E]"));

test.each(["version/to-small", "too-small"])("%s ends with 2 and the nearest id", async (id) =>
  expect(await runCli(["explain", id])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("Did you mean `version/too-small`?"),
  }),
);

test.each(rules)("the two examples of $id read differently", async (rule) => {
  const [failing, passing] = await examplesOf(rule);
  expect(failing.steps).not.toEqual(passing.steps);
});
