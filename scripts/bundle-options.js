// How src/ is bundled, for dist/ and for the scripts that run parts of it.
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BYTES_IMPORT, bytesModule, bytesPath, GENERATED_IMPORT, generateModule } from "./compile-schema.js";

export const root = resolve(dirname(fileURLToPath(import.meta.url)), "..");

const generatedModules = {
  name: "generated-modules",
  setup(bundler) {
    bundler.onResolve({ filter: GENERATED_IMPORT }, ({ path, resolveDir }) => ({
      path: relative(root, resolve(resolveDir, path)).replaceAll("\\", "/"),
      namespace: "generated",
    }));
    bundler.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({
      contents: generateModule(join(root, path)),
      resolveDir: root,
    }));
  },
};

/** `locate` gives the expression for the place from which a bundle reads an imported file. */
export const importedBytes = (locate) => ({
  name: "imported-bytes",
  setup(bundler) {
    bundler.onResolve({ filter: BYTES_IMPORT }, ({ path }) => ({ path, namespace: "bytes" }));
    bundler.onLoad({ filter: /./, namespace: "bytes" }, ({ path }) => ({ contents: bytesModule(locate(path)) }));
  },
});

export const NODE_BUNDLE = {
  absWorkingDir: root,
  bundle: true,
  // The bundles must not depend on whether node_modules is a folder or a link to one.
  preserveSymlinks: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // jsonc-parser's CommonJS build loads its parts in a way that a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  legalComments: "none",
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  plugins: [generatedModules, importedBytes((id) => JSON.stringify(bytesPath(id)))],
  logLevel: "warning",
};
