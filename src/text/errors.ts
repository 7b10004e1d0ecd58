import { CardwardenError, messageOf } from "../model/errors.js";
import { oneLine } from "./words.js";

/** Whatever was thrown, as an error whose message a user may see. */
export const forUser = (error: unknown): CardwardenError =>
  error instanceof CardwardenError
    ? error
    : new CardwardenError(`The run stopped on an unexpected error: ${oneLine(messageOf(error))}`);
