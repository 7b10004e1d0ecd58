import { CardwardenError } from "../model/errors.js";
import type { Repository } from "../model/repository.js";
import { quote } from "../text/words.js";

export async function commitOf(repository: Repository, ref: string): Promise<string> {
  const commit = await repository.resolve(ref);
  if (commit === undefined)
    throw new CardwardenError(`There is no branch, tag or commit ${quote(ref, 200)}. Check its spelling, or fetch it.`);
  return commit;
}
