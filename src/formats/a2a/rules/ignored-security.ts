import { asList, asObject, pointerTo } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { fieldName } from "../../../text/words.js";
import { generationOf, isHybrid } from "../generation.js";
import { AS_CURRENT } from "../sample.js";
import { cardAndSkills } from "../skills.js";

const CURRENT_FORM = '`"securityRequirements": [{"schemes": {"NAME": {"list": []}}}]`';

export const ignoredSecurity: CardRule = {
  id: "a2a/ignored-security",
  severity: "warning",
  summary: "Security requirements are written as the card's generation of A2A reads them.",
  why: "A2A 1.0 ignores `security`, and earlier versions ignore `securityRequirements`. Clients then see an agent that asks for no credentials.",
  examples: {
    bad: { card: { ...AS_CURRENT, "/securityRequirements": undefined, "/security": [{ bearer: [] }] } },
    good: { card: AS_CURRENT },
  },
  *checkCard({ data }) {
    const isCurrent = generationOf(data) === "1.0";
    for (const { fields, pointer } of cardAndSkills(data)) {
      const requirements = asList(fields.securityRequirements);
      if (!isCurrent && !isHybrid(data)) {
        if (requirements.length > 0 && fields.security === undefined)
          yield {
            pointer: `${pointer}/securityRequirements`,
            onKey: true,
            message: "Clients before A2A 1.0 ignore `securityRequirements`, and this card is written for them.",
            help: 'Add `"security": [{"NAME": []}]`.',
          };
        continue;
      }
      if (fields.security !== undefined && !isHybrid(data))
        yield {
          pointer: `${pointer}/security`,
          onKey: true,
          message: "A2A 1.0 clients ignore `security`.",
          help:
            requirements.length > 0 || asList(fields.security).length === 0
              ? "Remove it."
              : `Write ${CURRENT_FORM} instead.`,
        };
      for (const [index, entry] of requirements.entries()) {
        const keys = Object.keys(asObject(entry));
        if (keys.length === 0 || keys.includes("schemes")) continue;
        const place = pointerTo(pointer, "securityRequirements", index);
        yield {
          pointer: place,
          message: `${fieldName(place)} has no \`schemes\`, so A2A 1.0 clients read it as asking for no credentials.`,
          help: `Write ${CURRENT_FORM}.`,
        };
      }
    }
  },
};
