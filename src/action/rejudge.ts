import { stateOf } from "../github/outcome.js";
import type { Publisher } from "../github/publisher.js";
import { tipOf } from "../github/pulls.js";
import type { Push } from "../github/push.js";
import type { Session } from "../github/session.js";
import { settlePull } from "../github/settle.js";
import { holdBack, readStatus, wasJudgedAgainst } from "../github/status.js";
import type { Pull } from "../github/types.js";
import { plural } from "../text/words.js";
import type { Result } from "./result.js";

/** More than one pull request usually costs. */
const REQUESTS_PER_PULL = 25;
/** Left for the repository's other workflows, which share the token's hour. */
const RESERVE = 50;

/** The pushed commit, and those that the branch has gained since. A status that rests on one has seen the push. */
async function basesSince({ api, repository }: Session, { branch, after }: Push): Promise<string[]> {
  const tip = await tipOf(api, branch);
  return tip === after ? [after] : [after, ...(await repository.commitsBetween(after, tip))];
}

/** Those whose status is from before the push. One whose status cannot be read may be green, and counts as such. */
async function stillToJudge(session: Session, pulls: readonly Pull[], push: Push) {
  const { api } = session;
  const bases = await basesSince(session, push).catch(() => []);
  const [green, others]: [Pull[], Pull[]] = [[], []];
  for (const pull of pulls) {
    // Reading must leave one request to hold back each pull request that may be green.
    const affordable = api.remaining > pulls.length + RESERVE;
    const status = affordable ? await readStatus(api, pull.head.sha).catch(() => "unknown" as const) : "unknown";
    if (status === "unknown") green.push(pull);
    else if (!status || !bases.some((base) => wasJudgedAgainst(status, base)))
      (status?.state === "success" ? green : others).push(pull);
  }
  return { green, others };
}

/**
 * Judges pull requests again after a push to their base, the green ones first since only they can merge. If the
 * token's hour would run out, the rest lose their green status, and a rerun goes on where this run stopped.
 */
export async function rejudge(
  session: Session,
  publisher: Publisher,
  pulls: readonly Pull[],
  push: Push,
): Promise<Pick<Result, "unposted" | "notes" | "unfinished">> {
  const { api } = session;
  const [unposted, notes]: [Result["unposted"], string[]] = [[], []];
  if (pulls.length === 0) return { unposted };
  const { green, others } = await stillToJudge(session, pulls, push);
  let unjudged = 0;
  while (api.remaining >= green.length + REQUESTS_PER_PULL + RESERVE) {
    const pull = green.shift() ?? others.shift();
    if (!pull) break;
    const { outcome, unposted: own } = await settlePull(session, publisher, {
      number: pull.number,
      head: pull.head.sha,
    });
    unposted.push(...own);
    if (outcome) notes.push(`Judged pull request ${pull.number} again: ${stateOf(outcome)}.`);
    if (outcome?.error) unjudged++;
  }
  for (const { head } of publisher.post ? green : [])
    await holdBack(api, head.sha).catch((error: Error) => unposted.push({ what: "verdict", error }));
  if (unjudged > 0) notes.push(`${plural(unjudged, "pull request")} could not be judged. Each one's status says why.`);

  const left = green.length + others.length;
  const unfinished = `The token's hourly limit is nearly spent, with ${plural(left, "pull request")} still to judge. Run this job again in an hour: it goes on where it stopped.`;
  return { unposted, notes, ...(left > 0 && { unfinished }) };
}
