import type { Detector } from "../../model/format.js";
import { inCode } from "../in-code.js";

const mark = "defaultInputModes";

/** Many projects copy or re-export the SDK's types, so a script that imports the type from anywhere counts. */
const imports = (text: string): boolean =>
  text.includes(mark) && /^import (?:type )?\{[^{}]{0,2000}\bAgentCard\b/m.test(text);

export const a2aInCode: Detector = {
  name: "a2a",
  ...inCode(["a2a", "@a2a-js/sdk"], () => import("./read-in-code.js"), { mark, imports }),
  load: async () => (await import("./index.js")).format,
};
