import type { CardRule } from "../../../model/rule.js";
import { nearest } from "../../../text/nearest.js";
import { quote } from "../../../text/words.js";
import { idOf, type ClassId } from "../id.js";
import { CORE_DOMAINS } from "../vocabulary.js";

const EXTENSION = "`cap.x.<vendor>.<class>.vN`, or `x-cap.<vendor>.<class>.vN` if it is private";

function complaint({ path, isCore }: ClassId): [message: string, help: string] | undefined {
  const [domain = ""] = path;
  if (path.some((segment) => /^v\d+$/.test(segment))) return ["has more than one major", "Keep one `.vN`, at the end."];
  if (path.includes("")) return ["has an empty segment", "Remove the extra dot."];
  if (!isCore) return path.length < 2 ? ["does not name both a vendor and a class", `Write ${EXTENSION}.`] : undefined;
  if (!CORE_DOMAINS.includes(domain)) {
    const meant = nearest(domain, CORE_DOMAINS);
    return [
      `is in the core namespace, which has no domain ${quote(domain)}`,
      `${meant ? `Did you mean ${quote(meant)}? ` : ""}A class of your own is ${EXTENSION}.`,
    ];
  }
  return path.length < 2 ? ["names a domain but no class", "Write `cap.<domain>.<name>.vN`."] : undefined;
}

export const id: CardRule = {
  id: "mhs/id",
  severity: "error",
  summary: "An id has one major, at its end, after a core domain or a vendor, and a name.",
  why: "Hosts find a class's owner and version by taking its id apart (CAP-001, CAP-035, GOV-034).",
  examples: { bad: { card: { "/capability_id": "cap.acme.stir.v1" } }, good: { card: {} } },
  *checkCard({ data }) {
    const parsed = idOf(data);
    const found = parsed && complaint(parsed);
    if (found)
      yield { pointer: "/capability_id", message: `${quote(data.capability_id, 200)} ${found[0]}.`, help: found[1] };
  },
};
