export const sample = {
  path: "classes/stir.v1.json",
  data: {
    capability_id: "cap.x.acme.stir.v1",
    title: "Stir a vessel",
    summary: "Turn the stir bar in a vessel at a steady speed.",
    tags: ["stir", "mix", "agitate"],
    verb: "invoke",
    resource_kinds: ["instrument"],
    effects: ["sample.state_change"],
    hazards: ["splash"],
    risk_class: "R1",
    input_schema: {
      type: "object",
      properties: { speed: { type: "number", "x-mhs-unit": "/min", minimum: 50, maximum: 1200 } },
      required: ["speed"],
      additionalProperties: false,
    },
    output_schema: { type: "object", properties: { steady: { type: "boolean" } }, additionalProperties: false },
    units: { speed: "/min" },
    limits: { speed: { min: 0, max: 1500, unit: "/min" } },
    examples: [{ speed: 300 }],
  },
};

export const SPEED = "/input_schema/properties/speed";

/** A file that holds a registry of these classes, for the examples of rules. */
export const registryFile = <Class extends object>(classes: Class[], header: Record<string, string | number> = {}) => ({
  "capabilities.json": { mhs_capabilities: "1.0", spec_version: "0.9", capabilities: classes, ...header },
});

export const ENTRY = { ...sample.data, since: "0.9.0" };
