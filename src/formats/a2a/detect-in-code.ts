import type { Detector } from "../../model/format.js";
import { inCode } from "../in-code.js";

export const a2aInCode: Detector = {
  name: "a2a",
  ...inCode(["a2a", "@a2a-js/sdk"], () => import("./read-in-code.js")),
  load: async () => (await import("./index.js")).format,
};
