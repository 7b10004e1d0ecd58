import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CardReader } from "../../src/cards/reader.js";
import { allRules } from "../../src/rules/catalogue.js";
import { ROOT } from "../support/process.js";
import { snapshotOf } from "../support/judge.js";

test("every rule declares a hook, which is what makes it run", async () => {
  const hooks = ["checkFile", "checkCard", "checkEdit", "checkTree"];
  expect((await allRules()).filter((rule) => !hooks.some((hook) => rule[hook])).map(({ id }) => id)).toEqual([]);
});

test("a detector's marks are plain text, not patterns", async () => {
  const seen = [];
  const detectors = [{ name: "x", marks: ["a.b(", "$c"], find: (_, { path }) => void seen.push(path) }];
  const snapshot = snapshotOf({ "1.yaml": "k: a.b(", "2.yaml": "k: axb(", "3.yaml": "k: $c" });
  await new CardReader({ includes: () => true, mustBeCard: () => false, detectorsFor: () => detectors }).read(
    snapshot,
    snapshot.files,
  );
  expect(seen.sort()).toEqual(["1.yaml", "3.yaml"]);
});

/**
 * Source code nests, so what reads it is recursive: resolving a name needs the result of a call, which needs the names
 * in its arguments. The files of each of these groups count as one module.
 */
const MUTUALLY_RECURSIVE = [
  ["resolve", "calls", "callers", "contents", "uses", "loaded-files"],
  ["tree", "facts"],
  ["terms", "modules"],
].map((names) => names.map((name) => join(ROOT, "src/syntaxes/code", `${name}.ts`)));

test("no modules of the source import one another in a ring", () => {
  const source = join(ROOT, "src");
  const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const imports = new Map(
    files.map((name) => {
      const path = join(source, name);
      const found = readFileSync(path, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g);
      return [path, [...found].map(([, target]) => resolve(dirname(path), `${target}.ts`))];
    }),
  );
  for (const group of MUTUALLY_RECURSIVE) {
    const targets = group.flatMap((path) => imports.get(path)).filter((target) => !group.includes(target));
    for (const path of group) imports.set(path, targets);
  }
  // Taking away the modules that import nothing that is left, or that nothing imports, leaves only the rings.
  for (let size; size !== imports.size;) {
    size = imports.size;
    const imported = new Set([...imports.values()].flat());
    for (const [path, targets] of imports)
      if (!imported.has(path) || !targets.some((target) => imports.has(target))) imports.delete(path);
  }
  expect([...imports.keys()]).toEqual([]);
});
