import { asText } from "../../../model/json.js";
import type { CardRule, Fault } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { parseLevel } from "../level.js";
import {
  hintsAtAction,
  hintsAtAnyTool,
  hintsAtLooseLimits,
  hintsAtNoKillSwitch,
  hintsAtNoLedger,
} from "../prose/controls.js";
import { isEnglish } from "../prose/language.js";
import { isPlaceholder } from "../../../text/prose/placeholder.js";
import { allowedParts, everyToolIn, toolsBeyondDoubt, toolScope } from "../tools.js";
import { hasNoKillSwitch, hasNoLedger, hasNoLimits } from "./controls.js";
import { LOWEST_LEVELS } from "./levels.js";

/** Each control is looked at from the level that needs it, unless another rule already gives it an error. */
const CONTROLS = [
  {
    field: "limits",
    from: 3,
    hints: (text: string, level: number) => !hasNoLimits(text) && hintsAtLooseLimits(text, level === 4),
    doubt: "may set no firm bound",
    help: "Give a number that is enforced, such as `At most 40 refunds a day.`",
  },
  {
    field: "ledger",
    from: 3,
    hints: (text: string) => !hasNoLedger(text) && hintsAtNoLedger(text),
    doubt: "may keep no lasting record of each run",
    help: "Say what each run records today, and where. The agent must not be able to edit that record.",
  },
  {
    field: "kill_switch",
    from: 1,
    hints: (text: string) => !hasNoKillSwitch(text) && hintsAtNoKillSwitch(text),
    doubt: "may give no way to stop the rail",
    help: "Say how a person stops it today, such as `Turn off the refunds flag.`",
  },
];

const doubtAbout = (pointer: string, doubt: string, text: string, help: string): Fault => ({
  pointer,
  message: `${fieldName(pointer)} ${doubt}: ${quote(text, 160)}.`,
  help,
});

export const unclear: CardRule = {
  id: "rail/unclear",
  severity: "warning",
  summary: "The tools, limits, ledger and kill switch give no hint of being wider or weaker than the level allows.",
  why: "Prose can give a control away without saying `None`. A hint may be a misreading, so it is only a warning.",
  examples: { bad: { card: { "/kill_switch": "We have not built one yet." } }, good: { card: {} } },
  *checkCard({ data }) {
    const level = parseLevel(data.level)?.highest ?? 0;
    if (level === 0) return;
    for (const [verb, lowest] of LOWEST_LEVELS) {
      const [scope, pointer] = [asText(toolScope(data, verb)), `/tool_scope/${verb}`];
      if (scope === undefined || isPlaceholder(scope) || (verb === "execute" && everyToolIn(scope))) continue;
      if (level < lowest) {
        const help = `Write \`None.\` here, or raise the level to \`L${lowest}\`.`;
        if (toolsBeyondDoubt(data, verb).length === 0 && hintsAtAction(scope, allowedParts(scope)))
          yield doubtAbout(pointer, `may let the rail ${verb}, which ${quote(data.level)} does not allow`, scope, help);
      } else if (verb === "execute" && allowedParts(scope).some(hintsAtAnyTool))
        yield doubtAbout(
          pointer,
          "may allow tools that the card does not name",
          scope,
          "Name each action that it may run.",
        );
    }
    for (const { field, from, hints, doubt, help } of CONTROLS) {
      const text = asText(data[field]);
      if (level >= from && text !== undefined && !isPlaceholder(text) && isEnglish(text) && hints(text, level))
        yield doubtAbout(`/${field}`, doubt, text, help);
    }
  },
};
