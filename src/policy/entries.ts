import { asList, asObject, keysOf, pointerTo, valueAt, type Json } from "../model/json.js";
import { remember } from "../model/collections.js";
import type { Position } from "../model/rule.js";
import { syntaxOf } from "../syntaxes/index.js";
import { Positions } from "../syntaxes/positions.js";
import type { Layer } from "./layers.js";
import type { Policy } from "./policy.js";

const located = new WeakMap<Layer, Promise<Positions>>();

/** Where a value stands in one file of the policy. */
export async function positionIn(layer: Layer, pointer: string): Promise<Position> {
  const fileName = layer.remote ? layer.path.replace(/@.*/, "") : layer.path;
  const positions = await remember(located, layer, () => Positions.of(layer.text, syntaxOf(fileName, layer.text)));
  return positions.atPointer(layer.document, pointer).position;
}

/** One setting, or one item of a list, with the place that it came from. */
export interface PolicyEntry {
  /** The keys that lead to the setting or the list. */
  keys: string[];
  isItem: boolean;
  value: Json;
  file: string;
  line: number;
}

/** The policy in effect, entry by entry. A setting that a nearer file replaces is left out. */
export async function entriesOf({ settings, parts: { layers } }: Policy): Promise<PolicyEntry[]> {
  const entries: PolicyEntry[] = [];
  const valueIn = (layer: Layer, pointer: string) => valueAt(layer.settings as Json, pointer);
  const visit = async (merged: Json | undefined, pointer: string): Promise<void> => {
    const add = async (layer: Layer, value: Json, at: string) => {
      const { line } = await positionIn(layer, at);
      entries.push({ keys: keysOf(pointer), isItem: Array.isArray(merged), value, file: layer.path, line });
    };
    if (Array.isArray(merged)) {
      for (const layer of layers) {
        const own = valueIn(layer, pointer);
        if (typeof own === "string") await add(layer, own, pointer);
        for (const [index, item] of asList(own).entries()) await add(layer, item, pointerTo(pointer, index));
      }
    } else if (typeof merged === "object") {
      for (const [key, child] of Object.entries(asObject(merged)))
        if (key !== "$schema") await visit(child, pointerTo(pointer, key));
    } else if (merged !== undefined) {
      const layer = layers.findLast((one) => valueIn(one, pointer) === merged);
      if (layer) await add(layer, merged, pointer);
    }
  };
  await visit(settings as Json, "");
  return entries;
}
