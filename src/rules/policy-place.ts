import { positionIn } from "../policy/entries.js";
import type { Layer } from "../policy/layers.js";
import type { Policy } from "../policy/policy.js";
import { quote } from "../text/words.js";
import { aboutFile, type TreeFault } from "./hooks.js";

/** A fault at an entry of the policy. One in another repository is shown where this repository inherits it. */
export async function aboutEntry(
  { parts: { origin } }: Policy,
  { layer, pointer, message, help }: { layer: Layer; pointer: string; message: string; help: string },
): Promise<TreeFault> {
  const place = await positionIn(layer, pointer);
  if (!layer.remote) return { path: layer.path, place, pointer, message, help };
  const located = `In ${quote(layer.path, 200)}, line ${place.line}: ${message}`;
  return origin?.ancestors.includes(layer)
    ? { path: origin.path, place: await positionIn(origin, "/extends"), pointer: "/extends", message: located, help }
    : aboutFile(".", located, help);
}
