import { dirname, resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { GENERATED_IMPORT, generateModule } from "./scripts/compile-schema.js";

const PREFIX = "\0generated:";

export default defineConfig({
  plugins: [
    {
      name: "generated-modules",
      enforce: "pre",
      // The encoding keeps Vite's own JSON and CSS handling away from these ids.
      resolveId: (id, importer) =>
        GENERATED_IMPORT.test(id) ? PREFIX + Buffer.from(resolve(dirname(importer), id)).toString("hex") : undefined,
      load: (id) =>
        id.startsWith(PREFIX) ? generateModule(Buffer.from(id.slice(PREFIX.length), "hex").toString()) : undefined,
    },
  ],
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    isolate: false,
    // Much of a test is waiting for a child process, so even two cores keep two workers busy.
    maxWorkers: "100%",
  },
});
