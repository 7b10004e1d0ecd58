import validate from "../../../schemas/treeship-trust-roots.schema.json?validator";
import { schemaFaults } from "../../json-schema/explain.js";
import type { Json } from "../../model/json.js";
import type { Fault } from "../../model/rule.js";

/** Checks the file that the policy names under `trust`. */
export const faultsOf = (content: Json): Fault[] => schemaFaults(validate, content);
