const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const ENGLISH =
  words(`the and or by of is are it its if with from for when after within who not never each every any must may
  can cannot their own they this that anyone nobody someone person people human approve approves approved approval approvals
  approver review reviews reviewed reviewer sign signs signed off requester requestor submitter author steward lead manager
  owner head officer team required needed only silence means fails open proceeds proceed goes self auto two hours days`);
// The commonest words of languages that borrow English job titles, less those that English has too.
const FOREIGN =
  words(`der die das den dem ein eine und oder nicht wird durch bei nach von vom ist le la les un une et du des est
  par pas ne sans après el los las una y del por se sin es que il di della che non viene da os uma não pelo pela de het een
  van niet wordt bij och att av inte og ikke af ja ei nie przez się jest ve bir oleh dan yang`);
const SAMPLE_LENGTH = 2000;

/** Judged by common words. Prose with too few English ones is taken to be in another language. */
export function isEnglish(prose: string): boolean {
  const sample = prose.slice(0, SAMPLE_LENGTH).toLowerCase();
  // A script with no spaces counts letter by letter.
  const all = sample.match(/[a-zà-ž]+|[^\P{L}a-zà-ž]/gu) ?? [];
  const english = all.filter((word) => ENGLISH.has(word)).length;
  return english > all.filter((word) => FOREIGN.has(word)).length && english * 7 >= all.length;
}
