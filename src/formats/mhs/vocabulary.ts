const dotted = (groups: Record<string, string>): string[] =>
  Object.entries(groups).flatMap(([group, names]) => names.split(" ").map((name) => `${group}.${name}`));

export const MODES = ["hardware", "simulated", "hybrid", "replay"];
export const RISKS = ["R0", "R1", "R2", "R3"];
export const VERBS = ["read", "write", "invoke", "subscribe", "compose"];

export const CORE_DOMAINS =
  "actuation compute device fluid imaging manipulation measure motion optics process sample sensing thermal world".split(
    " ",
  );

export const CORE_UNITS: ReadonlySet<string> = new Set(
  "m mm um nm rad deg s ms min /min m/s rad/s m/s2 K Cel K/min L mL uL kg g mg N N.m Pa kPa uL/s mL/min V A Ohm Hz lx cd 1 % mW W".split(
    " ",
  ),
);

export const EFFECTS: ReadonlySet<string> = new Set(
  dotted({
    computation: "execute",
    configuration: "write",
    consumable: "use",
    energy: "emission heating cooling",
    manipulation: "grasp release",
    material: "transfer move",
    measurement: "capture",
    motion: "joint cartesian mobile",
    safety: "estop reset",
    sample: "state_change",
    simulation: "advance",
  }),
);

export const RESOURCE_KINDS: ReadonlySet<string> = new Set([
  "device",
  "instrument",
  "sensor",
  ...dotted({
    actuation: "pump valve",
    compute: "node",
    fluid: "pump valve",
    host: "process",
    instrument: "balance dmm flowmeter gauge incubator microscope smu spectrometer spectrophotometer thermometer",
    io: "digital gpio",
    lab: "centrifuge incubator labware liquid_handler pipette plate_sealer sample storage thermal_block",
    light: "source",
    motion: "axis",
    optics: "laser mirror shutter source stage",
    process: "controller",
    robot: "arm gripper mobile_base",
    sensor: "camera depth flow force_torque imu optical pressure temperature",
    thermal: "zone",
    world: "sim",
  }),
]);
