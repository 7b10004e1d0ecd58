import { exactly, tidy } from "./phrases.js";
import { isPlaceholder } from "./placeholder.js";

const NOBODY =
  exactly(`[-–—]*, (?:none|nobody|no[ -]one|no owner|not assigned)(?: yet)?, n/a, null, unknown, unassigned,
  unowned, vacant, (?:your|my)[ _-]?(?:name|team|company|org|organi[sz]ation)`);

/** Whether the text that stands for a card's owner leaves nobody to ask. */
export const namesNobody = (owner: string): boolean =>
  isPlaceholder(owner) || NOBODY.test(tidy(owner).replace(/\.$/, ""));
