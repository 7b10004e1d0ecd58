import type { Attachment } from "../../../model/card.js";
import { groupBy, remember } from "../../../model/collections.js";
import { asObject, type Json, type JsonObject } from "../../../model/json.js";
import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { open, REVOCATION_KIND } from "../envelope.js";
import { adding, revocation, signedSample, trusting } from "../sample.js";
import { keyringFor, signersOf } from "../trust.js";

const termsOf = (envelope: JsonObject): JsonObject => asObject(open(envelope).value?.payload);
const indexes = new WeakMap<readonly Attachment[], Map<Json | undefined, JsonObject[]>>();

const revocationsOf = (id: string, attachments: readonly Attachment[]): JsonObject[] =>
  remember(indexes, attachments, () =>
    groupBy(
      attachments.filter(({ kind }) => kind === REVOCATION_KIND).map(({ data }) => asObject(data)),
      (envelope) => termsOf(envelope).card,
    ),
  ).get(id) ?? [];

export const revoked: CardRule = {
  id: "treeship/revoked",
  severity: "warning",
  summary: "An agent's current card is not revoked.",
  why: "A revocation counts when the card's own key or a `revoker` root signed it. Committing one gives a warning until the card has a successor; a branch that brings in a revoked card fails.",
  examples: {
    bad: adding(signedSample, "The branch adds a card that its own key has revoked.", {
      ...trusting("agent_cert"),
      "cards/revocation.json": revocation,
    }),
    good: adding(signedSample, "The branch adds a card that no revocation names.", trusting("agent_cert")),
  },
  *checkCard(card, { cards, edited }) {
    const trust = card.policyFile;
    const id = card.encoded?.id;
    const claims = id === undefined ? [] : revocationsOf(id, cards.attachments);
    if (claims.length === 0) return;
    if (cards.linkingTo(card.format, id ?? "").some((next) => next.encoded && next.id === card.id)) return;
    if (trust === undefined) {
      yield { skipped: `A revocation names ${quote(id)}, but cannot be verified without \`trust:\` roots.` };
      return;
    }
    const keyring = keyringFor(card, trust);
    const valid = claims.find((envelope) =>
      signersOf(envelope, keyring).some((key) => key.id === card.data.keyid || key.kind === "revoker"),
    );
    if (!valid) {
      yield {
        skipped: `A revocation of ${quote(id)} does not count: neither the card's key nor a \`revoker\` root signed it.`,
      };
      return;
    }
    const { reason } = termsOf(valid);
    yield {
      pointer: "",
      severity: edited(card) ? "error" : undefined,
      message: `This card, ${quote(id)}, is revoked${reason ? ` (${quote(reason)})` : ""} and has no successor.`,
      help: `Mint a new card with \`supersedes\` set to ${quote(id)}, or remove this one if the agent is retired.`,
    };
  },
};
