import { ENTRY, sample } from "../../../src/formats/mhs/sample.js";
import { patched } from "../../support/cards.js";

export { SPEED } from "../../../src/formats/mhs/sample.js";

export const mhs = (patch) => patched(sample.data, patch);
export const entry = (name, patch) => patched(ENTRY, { "/capability_id": `cap.x.acme.${name}`, ...patch });
export const registry = (capabilities, header) => ({
  mhs_capabilities: "1.0",
  spec_version: "0.9",
  capabilities,
  ...header,
});

/** A report's findings as "rule pointer", with a mark on those that are no errors. */
export const placesOf = ({ findings }) =>
  findings.map(({ severity, rule, pointer }) => `${severity === "error" ? "" : "(w) "}${rule} ${pointer}`);
