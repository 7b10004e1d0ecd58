import type { Held } from "../../../model/capability.js";
import type { Card } from "../../../model/card.js";
import { pointerTo, type JsonObject } from "../../../model/json.js";
import { isUnknown } from "../../../model/unknown.js";
import { skillsByKey } from "../skills.js";
import { standard, writtenPointer } from "../spelling.js";
import { authenticationOf } from "./authentication.js";
import { hostsOf, pkceGuardsOf } from "./hosts.js";
import { unknownsOf } from "./unknowns.js";

function* skillsIn(card: JsonObject): Generator<Held> {
  for (const { id, pointer } of skillsByKey(card).values())
    yield { kind: "skill", name: id, opaque: isUnknown(id) || undefined, pointer };
  for (const [index, item] of [card.skills ?? []].flat().entries())
    if (isUnknown(item)) {
      const pointer = Array.isArray(card.skills) ? pointerTo("/skills", index) : "/skills";
      yield { kind: "skill", name: item, opaque: true, pointer };
    }
}

export function capabilities({ data }: Card): Held[] {
  const card = standard(data);
  const all = [
    ...skillsIn(card),
    ...hostsOf(card),
    ...authenticationOf(card),
    ...pkceGuardsOf(card),
    ...unknownsOf(card),
  ];
  return card === data ? all : all.map((held) => ({ ...held, pointer: writtenPointer(data, held.pointer) }));
}
