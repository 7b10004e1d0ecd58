const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const ENGLISH = words(`the and or by of it its if with from for when after within who not never each every any must
  may can cannot their own this that nobody approves approved approval requester`);
// The commonest words of languages that borrow English job titles, less those that English has too.
const FOREIGN =
  words(`der die das den dem ein eine und oder nicht wird durch bei nach von vom ist le la les un une et du des est
  par pas ne sans après el los las una y del por se sin es que il di della che non viene da os uma não pelo pela de het een
  van niet wordt bij och att av inte og ikke af ja ei nie przez się jest ve bir oleh dan yang`);

/** Judged by common words and by letters that English lacks. Terse text with neither counts as English. */
export function isEnglish(prose: string): boolean {
  const all =
    prose
      .slice(0, 2000)
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  const foreign = all.filter((word) => FOREIGN.has(word) || /[^a-z]/.test(word));
  return foreign.length <= all.filter((word) => ENGLISH.has(word)).length;
}
