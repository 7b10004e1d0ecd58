import { DETECTORS } from "../formats/index.js";
import type { Format } from "../model/format.js";
import type { Rule } from "../model/rule.js";
import { approvalBypassed, approvalMissing, approvalSelf, approvalStale } from "./approval.js";
import { cardBehind } from "./card-behind.js";
import { cardDuplicate } from "./card-duplicate.js";
import { cardHiddenText } from "./card-hidden-text.js";
import { cardRemoved } from "./card-removed.js";
import { cardSchema } from "./card-schema.js";
import { cardSecret } from "./card-secret.js";
import { fileDuplicateKey, fileLimit, fileSyntax, fileUnrecognised } from "./file.js";
import { noCards, policyChanged, policyInvalid, waiverExpired, waiverExpiring, waiverUnused } from "./policy.js";
import { cycle, foreign, missing, stale, unknown } from "./supersedes/rules.js";
import { decreased, notBumped, tooSmall } from "./version.js";

export const GENERAL_RULES: readonly Rule[] = [
  ...[fileSyntax, fileDuplicateKey, fileUnrecognised, fileLimit],
  ...[cardSchema, cardDuplicate, cardRemoved, cardBehind, cardSecret, cardHiddenText, noCards],
  ...[notBumped, tooSmall, decreased],
  ...[missing, unknown, stale, foreign, cycle],
  ...[approvalMissing, approvalSelf, approvalStale, approvalBypassed],
  ...[policyChanged, policyInvalid, waiverExpired, waiverExpiring, waiverUnused],
];

export const allFormats = (): Promise<Format[]> => Promise.all(DETECTORS.map((detector) => detector.load()));

export const allRules = async (): Promise<Rule[]> => [
  ...GENERAL_RULES,
  ...(await allFormats()).flatMap((format) => format.rules),
];

/** Loads no more than the one format that the id names. */
export async function ruleById(id: string): Promise<Rule | undefined> {
  const format = await DETECTORS.find(({ name }) => id.startsWith(`${name}/`))?.load();
  return (format?.rules ?? GENERAL_RULES).find((rule) => rule.id === id);
}
