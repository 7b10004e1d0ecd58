/** Something stopped the judgement, and the message tells the user what. */
export class CardwardenError extends Error {
  override name = "CardwardenError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
