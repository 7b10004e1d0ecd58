import type { Session } from "../github/session.js";
import { audit } from "../judge/audit.js";
import { CardwardenError } from "../model/errors.js";
import type { Finding, Report } from "../model/report.js";
import { renderSarif } from "../reporters/sarif.js";
import { allRules } from "../rules/catalogue.js";

const placeOf = ({ rule, path, card, pointer }: Finding): string => JSON.stringify([rule, path, card, pointer]);

/**
 * Code scanning closes every alert that an upload lacks. So the SARIF of a pull request or a push has the findings of
 * its whole tree, and not only those of the cards that it touches.
 */
export async function sarifOfChange({ repository, settings }: Session, report: Report, head: string): Promise<string> {
  const rules = await allRules();
  try {
    const tree = await audit({ ...settings, repository, head });
    const reported = new Set(report.findings.map(placeOf));
    const findings = [...report.findings, ...tree.findings.filter((finding) => !reported.has(placeOf(finding)))];
    return renderSarif({ ...report, findings }, rules, "tree");
  } catch (error) {
    // The tree cannot be judged if the change breaks the policy. Another category leaves the tree's alerts open.
    if (error instanceof CardwardenError) return renderSarif(report, rules, "partial");
    throw error;
  }
}

export const sarifOfAudit = async (report: Report): Promise<string> => renderSarif(report, await allRules());
