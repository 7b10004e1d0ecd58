import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { settingsOf } from "../settings.js";

const READ = { "/verb": "read", "/effects": ["measurement.capture"] };

export const readShared: CardRule = {
  id: "mhs/read-shared",
  severity: "warning",
  summary: "A `read` has the concurrency `shared`.",
  why: "Otherwise watching a device competes with driving it (CAP-014).",
  examples: {
    bad: { card: { ...READ, "/concurrency": "exclusive" } },
    good: { card: { ...READ, "/concurrency": "shared" } },
  },
  *checkCard({ data }) {
    const [setting] = settingsOf(data, "concurrency");
    if (data.verb === "read" && setting?.value !== "shared")
      yield {
        pointer: setting?.pointer ?? "/concurrency",
        message: `The verb is \`read\`, but the concurrency is ${setting ? quote(setting.value) : "not given"}.`,
        help: "Set `concurrency` to `shared`, unless reading needs the device to itself.",
      };
  },
};
