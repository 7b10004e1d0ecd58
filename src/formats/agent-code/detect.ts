import type { Detector } from "../../model/format.js";
import { inCode } from "../in-code.js";
import { PACKAGES } from "./frameworks.js";
import { unreadable } from "./unreadable.js";

export const agentCode: Detector = {
  name: "agent-code",
  ...inCode(PACKAGES, () => import("./read.js")),
  unreadable,
  load: async () => (await import("./index.js")).format,
};
