import type { Detector } from "../../model/format.js";

export const agentcli: Detector = {
  name: "agentcli",
  marks: [],
  find: () => undefined,
  resembles: () => false,
  load: async () => ({ ...(await import("../rail/index.js")).format, name: "agentcli", rules: [] }),
};
