import { mhs } from "./support.js";

export const specimens = [
  {
    path: "classes/flat.json",
    data: mhs({
      "/requires_permit": true,
      "/modes": ["hardware", "hybrid"],
      "/preconditions": ["lid_closed"],
      "/input_schema/properties/direction": { enum: ["left", "right"] },
      "/limits/speed": { min: 10, max: 1500, allowed: [300, 600], per: "rolling_24h", reason: "The bar slips." },
      "/limits/direction": "operator_required",
    }),
  },
  {
    path: "classes/nested.json",
    data: mhs({
      "/verb": "read",
      "/risk_class": undefined,
      "/safety": {
        risk_class: "R2",
        requires_permit: false,
        interlocks: ["lid", "door"],
        limits: { speed: { max: [900, 1000] } },
      },
      "/constraints": {
        concurrency: "shared",
        max_duration_ms: 10,
        rate_limit: { burst: 2 },
        requires_session_mode: ["simulated", "replay"],
      },
    }),
  },
];
