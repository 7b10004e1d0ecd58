import { from, keyed, setOf } from "../../../changes/view.js";
import type { View } from "../../../model/change-table.js";
import { isObject, type Json, type JsonObject } from "../../../model/json.js";
import { tagsKey } from "../fields.js";

/** An object with some members replaced. An absent one counts as empty; anything else is passed through. */
function amended(value: Json | undefined, members: (fields: JsonObject) => Record<string, View>): View {
  const fields = value === undefined ? {} : value;
  return isObject(fields) ? { ...fields, ...members(fields) } : fields;
}

/** The view's key for the name under which the card lists its tags. */
export const GENERATION = "(generation)";

const or = (value: Json | undefined, fallback: Json): Json => (value === undefined ? fallback : value);

const inputView = (input: Json, pointer: string): View =>
  amended(input, ({ accept }) => ({
    accept: Array.isArray(accept) ? from(`${pointer}/accept`, [...new Set(accept)].sort()) : accept,
  }));

const tagView = (tag: Json, pointer: string): View =>
  amended(tag, ({ examples }) => ({ examples: setOf(or(examples, []), `${pointer}/examples`) }));

const connectionView = (connection: Json, pointer: string): View =>
  amended(connection, ({ scopes, required }) => ({
    scopes: setOf(or(scopes, []), `${pointer}/scopes`),
    required: or(required, true),
  }));

const streamsView = (streams: JsonObject): Record<string, View> =>
  Object.fromEntries(
    Object.entries(streams).map(([name, stream]) => [
      name,
      amended(stream, ({ affinity }) => ({ affinity: or(affinity, "dedicated") })),
    ]),
  );

/** A card's effective values: defaults filled in, lists keyed, and `skills` read as `tags`. */
export function view(card: JsonObject): View {
  const key = tagsKey(card);
  return amended(card, () => ({
    identity: amended(card.identity, ({ webApps }) => ({
      webApps: keyed(or(webApps, []), "/identity/webApps", "url"),
    })),
    capabilities: amended(card.capabilities, ({ taskKinds }) => ({
      taskKinds: setOf(or(taskKinds, []), "/capabilities/taskKinds"),
    })),
    io: amended(card.io, ({ inputs, outputs }) => ({
      inputs: keyed(or(inputs, []), "/io/inputs", "id", inputView),
      outputs: keyed(or(outputs, []), "/io/outputs", "id"),
    })),
    streams: amended(card.streams, streamsView),
    security: amended(card.security, () => ({})),
    services: amended(card.services, ({ webhooks }) => ({ webhooks: or(webhooks, false) })),
    skills: key === "skills" ? undefined : card.skills,
    tags: keyed(or(card[key], []), `/${key}`, "id", tagView),
    [GENERATION]: from(`/${key}`, key),
    connections: keyed(or(card.connections, []), "/connections", "integration", connectionView),
    extensions: amended(card.extensions, () => ({})),
    runtime: amended(card.runtime, ({ handlerExport, concurrency, expectedInstances }) => ({
      handlerExport: or(handlerExport, "default"),
      concurrency: or(concurrency, 1),
      expectedInstances: or(expectedInstances, 1),
    })),
  }));
}
