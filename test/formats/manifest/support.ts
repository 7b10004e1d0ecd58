import { judge } from "../../support/judge.js";

/** Judges one file's edit. Null stands for no file. */
export const judgeEdit = (path, before, after) => judge({ base: { [path]: before }, head: { [path]: after } });

/** What an edit does to authority, as sorted "authority kind name" lines. Errors and warnings are listed too. */
export async function effectsOf(path, before, after) {
  const { cards, findings } = await judgeEdit(path, before, after);
  const changes = cards
    .flatMap((card) => card.changes)
    .filter(({ authority }) => authority !== "same")
    .map(
      ({ authority, capability, kind }) =>
        `${authority} ${capability ? `${capability.kind} ${capability.name}` : kind}`,
    );
  const faults = findings.filter(({ severity, rule }) => severity !== "notice" && !rule.startsWith("approval/"));
  return [...new Set([...changes, ...faults.map(({ severity, rule }) => `${severity} ${rule}`)])].sort();
}
