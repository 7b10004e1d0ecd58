import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileManifest } from "../../src/agentcli/compile.js";
import { applied, nightly, root } from "../agentcli/github-actions/support.js";
import { runCli, scratchFolder } from "../support/process.js";

const agentcli = (args, input, cwd = scratchFolder()) =>
  runCli(["agentcli", ...args], { cwd, input: typeof input === "object" ? JSON.stringify(input) : input });
const planOf = (...tasks) => compileManifest(nightly(...tasks));

test.each([
  [["validate", "-"], nightly(root()), 0, { ok: true, errors: [] }],
  [["validate", "-"], nightly(), 1, { ok: false, errors: [{ path: "$.workflows[0].tasks" }] }],
  [
    ["validate", "-"],
    '{"version":',
    1,
    { ok: false, errors: [{ path: "$", message: expect.stringMatching(/^Line 1/) }] },
  ],
  [["compile", "-"], nightly(root()), 0, planOf(root())],
  [["compile", "-"], nightly(), 1, { ok: false }],
  [["schema", "task"], "", 0, { $schema: "https://json-schema.org/draft/2020-12/schema" }],
  [["describe", "rpc"], "", 0, { ok: true, description: { name: "rpc" } }],
  [["capabilities"], "", 0, { features: { network_enforcement: false } }],
])("%j reads and writes JSON, case %#", async (args, input, status, answer) => {
  const run = await agentcli(args, input);
  expect([run.status, JSON.parse(run.stdout)]).toMatchObject([status, answer]);
});

test.each([[["validate", "missing.json"]], [["schema", "card"]], [["compile", "-", "--target", "cron"]]])(
  "%j cannot be done",
  async (args) => {
    expect(await agentcli(args, nightly(root()))).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^cardwarden: .*\n$/),
    });
  },
);

test("serve answers until its input ends", async () => {
  const { status, stdout } = await agentcli(["serve"], '{\n{"jsonrpc":"2.0","id":1,"method":"agentcli.ping"}\n');
  const lines = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([status, lines]).toMatchObject([
    0,
    [{ method: "agentcli.ready" }, { error: { code: -32700 } }, { result: { pong: true } }],
  ]);
});

test("apply creates, shows, updates and removes, and inspect lists", async () => {
  const cwd = scratchFolder();
  const apply = async (task, ...flags) => (await agentcli(["apply", "-", ...flags], planOf(task), cwd)).stdout;
  const path = `.github/workflows/${applied(nightly(root())).edits[0].name}`;
  expect(await apply(root())).toBe(`created ${path}\n`);
  expect(await apply(root("date"), "--dry-run")).toMatch(/^\+ +AGENTCLI_TASK: .*date/m);
  expect(await apply(root())).toBe(`unchanged ${path}\n`);
  expect(await apply(root("date"))).toBe(`updated ${path}\n`);
  expect(JSON.parse((await agentcli(["inspect"], "", cwd)).stdout).files).toEqual([
    { path, workflow: "nightly", task: "root", edited: false },
  ]);
  expect(await apply(root("", { enabled: false }))).toBe(`removed ${path}\n`);
  expect(readdirSync(join(cwd, ".github/workflows"))).toEqual([]);
});

test.each([
  [
    "a limit that it cannot enforce",
    planOf(root(), root("", { id: "b", contract: { network: "none" } })),
    /nightly\/b, contract\.network/,
  ],
  ["a manifest in place of a plan", nightly(root()), /agentcli compile/],
])("apply refuses %s, and writes nothing", async (_name, input, words) => {
  const cwd = scratchFolder();
  expect(await agentcli(["apply", "-"], input, cwd)).toMatchObject({ status: 1, stderr: expect.stringMatching(words) });
  expect(existsSync(join(cwd, ".github"))).toBe(false);
});

test.skipIf(process.platform === "win32")("apply does not write through a link", async () => {
  const cwd = scratchFolder();
  const [{ name, after }] = applied(nightly(root())).edits;
  writeFileSync(join(cwd, "copy"), after);
  symlinkSync("copy", join(cwd, name));
  expect((await agentcli(["apply", "-", "--dir", "."], planOf(root("date")), cwd)).status).toBe(1);
  expect(readFileSync(join(cwd, "copy"), "utf8")).toBe(after);
});
