import { posix } from "node:path";
import { asObject, asText } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";

const EXTENSIONS = [".ts", ".js", ".mjs", ".py"];
const pointer = "/runtime/handler";

export const handler: CardRule = {
  id: "blocks/handler",
  severity: "error",
  summary: "`runtime.handler` names a file that exists, relative to the card's folder.",
  why: "Blocks refuses to publish or run an agent whose code it cannot find.",
  examples: { bad: { card: { [pointer]: "./handler.js" } }, good: { card: { [pointer]: "./handler.ts" } } },
  *checkCard({ data, path }, { exists }) {
    const written = asText(asObject(data.runtime).handler);
    if (written === undefined) return;
    if (written.trim() === "") {
      yield {
        pointer,
        message: "`runtime.handler` is empty.",
        help: "Give the path of the agent's code from the card's folder, such as `./handler.ts`.",
      };
      return;
    }
    const resolve = (file: string) => posix.join(posix.dirname(path), file).replace(/\/$/, "");
    const found = exists(resolve(written));
    if (found === undefined) yield { skipped: "A Blocks handler lies outside the files that could be looked at." };
    if (found !== false) return;
    const stem = written.slice(0, written.length - posix.extname(written).length);
    const meant = EXTENSIONS.map((extension) => stem + extension).find((file) => exists(resolve(file)));
    yield {
      pointer,
      message: `The handler ${quote(written)} does not exist: there is no ${quote(resolve(written), 200)}.`,
      help: meant
        ? `Write ${quote(meant)}, which does exist.`
        : "Add the file, or correct the path. It starts at the card's folder.",
    };
  },
};
