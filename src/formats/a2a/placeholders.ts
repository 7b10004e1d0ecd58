import { isUnknown } from "../../model/unknown.js";

/** The ways in which deployment tools mark a value to be put in: `${HOST}`, `$HOST`, `$(HOST)` and `{{ host }}`. */
const PLACEHOLDER = /\$[{(][\w.]|\$[A-Z_]{2}|\{\{/;

/** Whether a text is complete only when the agent is deployed or runs. This may drop a warning, and nothing more. */
export const isFilledInLater = (text: string): boolean => isUnknown(text) || PLACEHOLDER.test(text);
