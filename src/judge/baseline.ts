import type { History } from "../model/repository.js";
import { notBumped } from "../rules/version.js";
import { DAY_MS, parseDay } from "../text/dates.js";
import { quote } from "../text/words.js";
import type { Faults } from "./faults.js";

function countUpTo(baseline: string, { steps }: History): number | undefined {
  const day = parseDay(baseline);
  if (day) {
    // A committer chooses the date, so all that follows a later commit is later too.
    const later = steps.findIndex(({ date }) => Date.parse(date) >= day.getTime() + DAY_MS);
    return later === -1 ? steps.length : later;
  }
  // A commit of a merged branch counts from the merge that brought it in.
  const index = steps.findIndex(({ commit, parents }) =>
    [commit, ...parents.slice(1)].some((id) => id.startsWith(baseline)),
  );
  return index === -1 ? undefined : index + 1;
}

/** The commits up to the policy's `baseline`, which is a day (to its end, in UTC) or a commit. */
export function commitsUpTo(baseline: string | undefined, history: History, notes: Faults): Set<string> {
  const count = baseline === undefined ? 0 : countUpTo(baseline, history);
  if (count === undefined)
    notes.skip(
      notBumped.id,
      `The policy's \`baseline\`, ${quote(baseline)}, is not a commit of this first-parent line, so it excuses nothing.`,
    );
  return new Set(history.steps.slice(0, count ?? 0).map(({ commit }) => commit));
}
