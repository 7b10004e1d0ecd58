import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, runCli, scratchFolder } from "../support/process.js";

test.each([
  ["policy", "policy"],
  ["treeship", "treeship"],
  ["a2a-0.3", "a2a-0.3"],
  ["a2a", "a2a-1.0"],
])("%s prints %s, from any folder", async (name, file) => {
  const stdout = readFileSync(join(ROOT, "schemas", `${file}.schema.json`), "utf8");
  expect(await runCli(["schema", name], { cwd: scratchFolder() })).toMatchObject({ status: 0, stdout });
});

test.each([[["../package"]], [[]]])("%j ends with 2 and the names", async (args) =>
  expect(await runCli(["schema", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a2a, .*rail, /),
  }),
);
