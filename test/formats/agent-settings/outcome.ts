import { judge } from "../../support/judge.js";

/** A branch that edits one file. Undefined adds the file, and null deletes it. */
export const edit = (path, before, after, more = {}) =>
  judge({ base: { ...(before !== undefined && { [path]: before }), ...more }, head: { [path]: after }, reviews: [] });

/** What waits for approval, as "authority kind name", or "authority pointer" where no capability is concerned. */
export function waitingIn({ cards, findings }) {
  const waiting = cards
    .flatMap(({ changes }) => changes)
    .filter(({ authority }) => authority === "widens" || authority === "unknown")
    .map(({ authority, capability: held, pointer }) => `${authority} ${held ? `${held.kind} ${held.name}` : pointer}`);
  const isGated = findings.some(({ rule }) => rule.startsWith("approval/"));
  if (waiting.length > 0) return isGated ? waiting.sort() : ["a gain that needs no approval"];
  return isGated ? ["the file"] : [];
}
