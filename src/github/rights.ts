import { remember } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";
import type { Reviewer } from "../model/options.js";
import { canWrite } from "../model/review.js";
import { ApiError, type Api } from "./api.js";
import { membersAmong, permissionOf } from "./review-facts.js";

/** A refusal means that the answer is not known. Any other failure must still stop the audit. */
function unlessRefused(error: unknown): undefined {
  if (error instanceof ApiError ? error.denied : error instanceof CardwardenError) return undefined;
  throw error;
}

/** Looks up people's rights as they are today, each of them once. */
export function rightsToday(api: Api): (login: string) => Pick<Reviewer, "canWrite" | "isIn"> {
  const known = new Map<string, Promise<boolean | undefined>>();
  const once = (key: string, ask: () => Promise<boolean>) => remember(known, key, () => ask().catch(unlessRefused));
  return (login) => ({
    canWrite: () => once(login, async () => canWrite({ permission: await permissionOf(api, login) })),
    isIn: (team) => once(`${login} ${team}`, async () => (await membersAmong(api, team, [login])).length > 0),
  });
}
