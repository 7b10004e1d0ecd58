import { asText } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { compareLines } from "../registry.js";
import { ENTRY, registryFile } from "../sample.js";

export const since: CardRule = {
  id: "mhs/since",
  severity: "error",
  summary: "A registry's entry has a `since` that is no later than the registry's `spec_version`.",
  why: "It tells a host which release of the specification it needs for the class (CAP-003).",
  examples: { bad: { files: registryFile([{ ...ENTRY, since: "1.2.0" }]) }, good: { files: registryFile([ENTRY]) } },
  *checkCard({ at, data, document }) {
    if (at === "") return;
    const [release, line] = [asText(data.since), asText(document.spec_version)];
    const help = "Give the release of the specification in which the class took its present form, such as `0.9.0`.";
    if (data.since === undefined) yield { pointer: "/since", message: "A class in a registry needs `since`.", help };
    else if (release && line && compareLines(release, line) > 0)
      yield {
        pointer: "/since",
        message: `\`since\` is ${quote(release)}, later than the registry's \`spec_version\` ${quote(line)}.`,
        help,
      };
  },
};
