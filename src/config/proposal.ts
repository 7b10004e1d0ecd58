import type { PlacedFault } from "../model/rule.js";
import { deadNamesAdded } from "../policy/dead-rules.js";
import { positionIn } from "../policy/entries.js";
import { Policy } from "../policy/policy.js";
import type { BrokenPolicy } from "./parse.js";

/** The mistakes in the policy that a branch proposes. A dead rule is one only if no `earlier` policy had it. */
export async function faultsOfProposal(
  proposed: Policy | BrokenPolicy | undefined,
  earlier: () => Promise<(Policy | BrokenPolicy)[]>,
): Promise<PlacedFault[]> {
  if (!(proposed instanceof Policy)) return proposed?.faults ?? [];
  const dead = await deadNamesAdded(proposed, async () => (await earlier()).filter((one) => one instanceof Policy));
  return Promise.all(
    dead.map(async ({ layer, pointer, message, help }) => ({
      ...{ path: layer.path, pointer, message, help },
      ...(await positionIn(layer, pointer)),
    })),
  );
}
