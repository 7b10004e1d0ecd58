import type { Detector } from "../../model/format.js";

export const a2a: Detector = {
  name: "a2a",
  marks: [],
  find: () => undefined,
  resembles: () => false,
  load: async () => ({ ...(await import("../rail/index.js")).format, name: "a2a", rules: [] }),
};
