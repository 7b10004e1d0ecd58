import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { writeAtomically } from "../../src/sources/write-file.js";
import { ROOT, scratchFolder } from "../support/process.js";

test("an edit that was saved since the file was read is kept", () => {
  const folder = scratchFolder();
  const path = join(folder, "a");
  writeFileSync(path, "saved");
  expect(() => writeAtomically(path, "ours", Buffer.from("read"))).toThrow("changed meanwhile");
  expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["saved", ["a"]]);
});

test("an interrupt waits for the write, and then ends the process", () => {
  const folder = scratchFolder();
  // The function reads `expected` between writing its temporary file and renaming it, so the interrupt comes just then.
  const contents = `
    const { writeAtomically } = require("./src/sources/write-file.ts");
    const { equals } = Buffer.prototype;
    Buffer.prototype.equals = function (other) { process.kill(process.pid, "SIGINT"); return equals.call(this, other); };
    writeAtomically("a", "new", Buffer.from("old"));`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: "node",
    write: false,
  }).outputFiles;
  writeFileSync(join(folder, "a"), "old");
  const { signal } = spawnSync(process.execPath, ["-"], { cwd: folder, input: text });
  expect([signal, readdirSync(folder), readFileSync(join(folder, "a"), "utf8")]).toEqual(["SIGINT", ["a"], "new"]);
});
