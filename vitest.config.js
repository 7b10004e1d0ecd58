import { dirname, resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { BYTES_IMPORT, bytesModule, bytesPath, GENERATED_IMPORT, generateModule } from "./scripts/compile-schema.js";

const PREFIX = "\0generated:";
const BYTES = "\0bytes:";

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
    {
      name: "bytes",
      enforce: "pre",
      resolveId: (id) => (BYTES_IMPORT.test(id) ? BYTES + Buffer.from(bytesPath(id)).toString("hex") : undefined),
      load: (id) =>
        id.startsWith(BYTES)
          ? bytesModule(JSON.stringify(Buffer.from(id.slice(BYTES.length), "hex").toString()))
          : undefined,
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
