import type { Detector } from "../../model/format.js";
import type { JsonObject } from "../../model/json.js";
import { countKeys, wholeDocument } from "../detecting.js";

const OWN_KEYS = ["rail", "tool_scope", "kill_switch", "data_scope", "where_it_runs", "main_metric", "output_contract"];
const COMMON_KEYS = ["level", "risk", "gate", "job", "ledger", "never", "agent"];

/** Two own keys alone could be a payment rail with a kill switch. */
const isRail = (keys: JsonObject | ReadonlySet<string>): boolean => {
  const own = countKeys(keys, OWN_KEYS);
  return own >= 3 || (own === 2 && countKeys(keys, COMMON_KEYS) >= 2);
};

export const rail: Detector = {
  name: "rail",
  marks: OWN_KEYS.slice(1),
  find: (document) => (isRail(document) ? wholeDocument(document) : undefined),
  resembles: ({ topKeys }) => isRail(topKeys),
  load: async () => (await import("./index.js")).format,
};
