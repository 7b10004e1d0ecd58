import type { Detector } from "../../model/format.js";

export const treeship: Detector = {
  name: "treeship",
  marks: [],
  find: () => undefined,
  resembles: () => false,
  load: async () => ({ ...(await import("../rail/index.js")).format, name: "treeship", rules: [] }),
};
