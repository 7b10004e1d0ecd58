import planText from "../../schemas/agentcli-plan.schema.json?text";
import protocolText from "../../schemas/agentcli-protocol.schema.json?text";
import manifestText from "../../schemas/agentcli.schema.json?text";
import { asObject, type Json, type JsonObject } from "../model/json.js";
import { chooseTarget } from "./request-error.js";

type Edit = (key: string, value: Json) => Json | undefined;

/** Our `x-` keywords only word messages, and a strict validator would refuse them. */
const parse = (text: string, edit: Edit = (_, value) => value): JsonObject =>
  JSON.parse(text, (key, value: Json) => (key.startsWith("x-") ? undefined : edit(key, value))) as JsonObject;

/** One definition of a schema file, as a schema of its own. */
function definition(text: string, name: string): JsonObject {
  const { $schema = null, $defs } = parse(text);
  const body = asObject(asObject($defs)[name]);
  return { $schema, title: `agentcli ${name}`, ...body, ...(JSON.stringify(body).includes('"$ref"') && { $defs }) };
}

/** The file closes its objects and leaves 0.1's leniency to code. Other validators need both in the schema. */
function manifestSchema(): JsonObject {
  const open = parse(manifestText, (key, value) => (key === "additionalProperties" && !value ? undefined : value));
  const { properties = null, $defs = null } = parse(manifestText.replaceAll("#/$defs/", "#/$defs/closed/$defs/"));
  return {
    ...open,
    description: "Manifest versions 0.1 and 0.2. Checks that span fields are made by `cardwarden agentcli validate`.",
    else: { $ref: "#/$defs/closed" },
    $defs: { ...asObject(open.$defs), closed: { type: "object", properties, additionalProperties: false, $defs } },
  };
}

const SCHEMAS: Record<string, () => JsonObject> = {
  manifest: manifestSchema,
  workflow: () => definition(manifestText, "workflow"),
  task: () => definition(manifestText, "task"),
  standalonePlan: () => parse(planText),
  ...Object.fromEntries(
    ["rpcRequest", "rpcResponse", "schedulerJob", "handoffV4"].map((name) => [
      name,
      () => definition(protocolText, name),
    ]),
  ),
};

const camelCase = (name: string): string => name.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** A Draft 2020-12 schema, by its name in camel case or kebab case. */
export const schemaOf = (target: Json): JsonObject =>
  chooseTarget(SCHEMAS, typeof target === "string" ? camelCase(target) : target)();
