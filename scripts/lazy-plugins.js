// Bundler plugins that put off loading what most runs never use.
import { basename } from "node:path";

/** Commander loads child_process for a feature that is not used here, and that module is slow to load. */
export const lazyChildProcess = {
  name: "lazy-child-process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /node_modules.commander/.test(importer) ? { path: "child_process", namespace: "lazy" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: 'exports.spawn = (...args) => require("node:child_process").spawn(...args);',
    }));
  },
};

/** The entry module of each validator that the source imports, by name. */
export const validators = new Map();

/** Each validator is a file of its own, read on its first call: a run seldom needs every generation of a format. */
export const lazyValidators = {
  name: "lazy-validators",
  setup(bundler) {
    bundler.onResolve({ filter: /\?validator$/ }, ({ path }) => ({
      path: basename(path, ".schema.json?validator"),
      namespace: "validator",
    }));
    bundler.onResolve({ filter: /./, namespace: "validator" }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: "validator" }, ({ path: name }) => {
      validators.set(name, `export { default } from "./schemas/${name}.schema.json?validator";`);
      return {
        contents: `let compiled;
          export default function validate(data) {
            const valid = (compiled ??= require("../validators/${name}.js").default)(data);
            validate.errors = compiled.errors;
            return valid;
          }`,
      };
    });
  },
};
