import first from "../../../schemas/a2a-0.1.schema.json?validator";
import second from "../../../schemas/a2a-0.2.schema.json?validator";
import third from "../../../schemas/a2a-0.3.schema.json?validator";
import current from "../../../schemas/a2a-1.0.schema.json?validator";
import type { Validator } from "../../json-schema/explain.js";
import type { Generation } from "./generation.js";

export const VALIDATORS: Record<Generation, Validator> = { "0.1": first, "0.2": second, "0.3": third, "1.0": current };
