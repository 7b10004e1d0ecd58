// Builds dist/, or the folder given. Formats and heavy libraries become chunks that load on first use.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { build } from "esbuild";
import { NODE_BUNDLE, root } from "./bundle-options.js";

const outdir = resolve(root, process.argv.slice(2).find((arg) => !arg.startsWith("--")) ?? "dist");

function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[sc]e/i.test(entry));
    const text = file
      ? readFileSync(join(root, folder, file), "utf8")
          .replaceAll("\r", "")
          .trim()
      : "";
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
}

/** Writes the declarations that the library entry reaches, and no others. */
function writeTypes() {
  const types = join(outdir, "types");
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", root, "--declaration", "--emitDeclarationOnly", "--outDir", types], {
    stdio: "inherit",
  });
  const reached = new Set([join(types, "index.d.ts")]);
  for (const file of reached)
    for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.[^"]+)\.js"/g))
      reached.add(resolve(dirname(file), `${path}.d.ts`));
  for (const name of readdirSync(types, { recursive: true }))
    if (name.endsWith(".d.ts") && !reached.has(join(types, name))) rmSync(join(types, name));
}

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  ...NODE_BUNDLE,
  entryPoints: Object.fromEntries(
    Object.entries({
      cli: "src/cli/main.ts",
      action: "src/action/main.ts",
      "bot-worker": "src/bot/worker.ts",
      index: "src/index.ts",
    }).filter(([, path]) => existsSync(join(root, path))),
  ),
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  minify: true,
  metafile: true,
});
chmodSync(join(outdir, "cli.js"), 0o755);
writeFileSync(join(outdir, "licenses.txt"), licenceNotices(Object.keys(metafile.inputs)).join("\n---\n\n"));
if (!process.argv.includes("--no-types")) writeTypes();
