import type { Detector } from "../../model/format.js";

export const blocks: Detector = {
  name: "blocks",
  marks: [],
  find: () => undefined,
  resembles: () => false,
  load: async () => ({ ...(await import("../rail/index.js")).format, name: "blocks", rules: [] }),
};
