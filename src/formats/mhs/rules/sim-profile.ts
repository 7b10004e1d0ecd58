import { asList } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { isCore, isWorld } from "../id.js";
import { isSimulated } from "../settings.js";

export const simProfile: CardRule = {
  id: "mhs/sim-profile",
  severity: "error",
  summary: "A class of the sim profile has no `hardware` mode. In the core, that profile is exactly `cap.world.*`.",
  why: "Resetting or stepping a world means nothing on a real device.",
  examples: {
    bad: { card: { "/profile": "sim", "/modes": ["hardware", "simulated"] } },
    good: { card: { "/profile": "sim", "/modes": ["simulated"] } },
  },
  *checkCard({ data }) {
    const index = asList(data.modes).indexOf("hardware");
    const due = isWorld(data) ? "sim" : "core";
    if (isCore(data) && data.profile !== undefined && data.profile !== due)
      yield {
        pointer: "/profile",
        message: "In the core, the classes of `cap.world.` have the profile `sim`, and no others do.",
        help: `Write \`${due}\`.`,
      };
    else if (isSimulated(data) && index !== -1)
      yield {
        pointer: `/modes/${index}`,
        message: "A class of the sim profile cannot run on hardware.",
        help: "Remove `hardware`.",
      };
  },
};
