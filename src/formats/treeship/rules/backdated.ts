import { linkOf } from "../../../cards/card.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { CARD_KIND, signedAt } from "../envelope.js";
import { adding, receipt, sample, SIGNATURE, SIGNED_ID, signedSample } from "../sample.js";

const successorAt = (time: string, note: string) =>
  adding(receipt(CARD_KIND, { ...sample.data, version: "1.0.1", supersedes: SIGNED_ID }, SIGNATURE, time), note, {
    "cards/first.json": signedSample,
  });

export const backdated: CardRule = {
  id: "treeship/backdated",
  severity: "warning",
  summary: "A signed card is no older than the card that it supersedes.",
  why: "Treeship never reads `supersedes`: it takes the card with the latest time, so the old card would stay in force.",
  examples: {
    bad: successorAt("2026-05-01T12:00:00Z", "A card signed in May supersedes one signed in June."),
    good: successorAt("2026-07-01T12:00:00Z", "A card signed in July supersedes one signed in June."),
  },
  *checkCard(card, { cards }) {
    const link = card.encoded && linkOf(card);
    const earlier = link === undefined ? undefined : cards.named(card.format, link)[0];
    const [time, earlierTime] = [signedAt(card), earlier ? signedAt(earlier) : ""];
    if (earlier?.id === card.id && Date.parse(time) < Date.parse(earlierTime))
      yield {
        pointer: "/supersedes",
        message: `This card is dated ${quote(time)}, before the card that it supersedes (${quote(earlierTime)}).`,
        help: "Check the signer's clock, and mint the card again.",
      };
  },
};
