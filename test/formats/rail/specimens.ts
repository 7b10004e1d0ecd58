import { RAIL, rail } from "../../support/cards.js";
import { L3 } from "./support.js";

export const specimens = [
  { path: RAIL, data: rail() },
  { path: "rails/executes.yaml", data: rail({ ...L3, "/x_approver": ["Shift lead"], "/x_on_timeout": "reject" }) },
  { path: "rails/off.yaml", data: rail({ ...L3, "/level": "L0" }) },
];
