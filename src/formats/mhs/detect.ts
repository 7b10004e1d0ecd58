import type { Detector } from "../../model/format.js";

export const mhs: Detector = {
  name: "mhs",
  marks: [],
  find: () => undefined,
  resembles: () => false,
  load: async () => ({ ...(await import("../rail/index.js")).format, name: "mhs", rules: [] }),
};
