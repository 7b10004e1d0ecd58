import { Positions } from "../cards/positions.js";
import { languageOf } from "../cards/syntax.js";
import type { Rule } from "../model/rule.js";
import { daysLeft, type Policy } from "../policy/policy.js";
import type { Waiver } from "../policy/settings.js";
import { waiverExpired, waiverExpiring, waiverUnused } from "../rules/policy.js";
import { quote } from "../text/words.js";
import type { Draft } from "./draft.js";

const DAYS_OF_NOTICE = 30;

/** Any run names an expired waiver that it needed. An audit, which passes `expectsUse`, reviews them all. */
export async function waiverDrafts(
  drafts: readonly Draft[],
  policy: Policy,
  now: Date,
  expectsUse?: (waiver: Waiver) => boolean,
): Promise<Draft[]> {
  const { origin, settings } = policy.parts;
  if (!origin || !settings.waivers) return [];
  const coverings = drafts.map(({ rule, path, commit }) => policy.waiversFor(rule.id, path, commit));
  const used = new Set(coverings.flat());
  const missed = new Set(coverings.filter((waivers) => waivers.every((waiver) => daysLeft(waiver, now) < 0)).flat());
  const positions = await Positions.of(origin.text, languageOf(origin.path, origin.text));

  return settings.waivers.flatMap((waiver, index) => {
    const draft = (rule: Rule, field: string, what: string, help: string): Draft => {
      const pointer = `/waivers/${index}/${field}`;
      return {
        rule,
        path: origin.path,
        place: positions.atPointer(origin.document, pointer).position,
        fault: { pointer, message: `The waiver of ${quote(waiver.rule)} ${what}.`, help },
      };
    };
    const left = daysLeft(waiver, now);
    if (left < 0)
      return expectsUse || missed.has(waiver)
        ? draft(
            waiverExpired,
            "expires",
            `ran out on ${waiver.expires}`,
            "Fix the fault and remove the waiver, or give it a new date.",
          )
        : [];
    if (!expectsUse) return [];
    if (!used.has(waiver) && expectsUse(waiver))
      return draft(waiverUnused, "rule", "matches no finding", "Remove it, or correct its `files`.");
    return left <= DAYS_OF_NOTICE
      ? draft(
          waiverExpiring,
          "expires",
          `runs out on ${waiver.expires}`,
          "Fix the fault before then, or give the waiver a new date.",
        )
      : [];
  });
}
