import { asList } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { listOf, quote } from "../../../text/words.js";
import { isConfigure, isCore } from "../id.js";
import { EFFECTS } from "../vocabulary.js";

const VENDOR_EFFECT = /^x-[a-z0-9][a-z0-9_-]*\.[\w.-]+$/;
const ALL = listOf(
  [...EFFECTS].map((effect) => `\`${effect}\``),
  "or",
  EFFECTS.size,
);

export const isEffect = (effect: string, inCore: boolean): boolean =>
  EFFECTS.has(effect) || (!inCore && VENDOR_EFFECT.test(effect));

export const effects: CardRule = {
  id: "mhs/effects",
  severity: "error",
  summary: "Effects come from the specification's list. An extension may add `x-<vendor>.<token>`.",
  why: "A host's safety policy matches effects by name, and misses one that it does not know (CAP-010, CAP-032).",
  examples: { bad: { card: { "/effects": ["vortex"] } }, good: { card: { "/effects": ["x-acme.vortex"] } } },
  *checkCard({ data }) {
    const [inCore, isSetter] = [isCore(data), isConfigure(data)];
    for (const [index, effect] of asList(data.effects).entries()) {
      if (typeof effect !== "string" || isEffect(effect, inCore) || (isSetter && effect === "state.write")) continue;
      const meant = nearest(effect, EFFECTS);
      yield {
        pointer: `/effects/${index}`,
        message: `${quote(effect)} is not ${inCore ? "an effect that a core class may have" : "a known effect"}.`,
        help: meant
          ? `Write ${quote(meant)}.`
          : `Use ${ALL}.${inCore ? "" : " An effect of your own is `x-<vendor>.<token>`."}`,
      };
    }
  },
};
