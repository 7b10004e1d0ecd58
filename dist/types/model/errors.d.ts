/** Something stopped the judgement, and the message tells the user what. */
export declare class CardwardenError extends Error {
    name: string;
}
export declare const messageOf: (error: unknown) => string;
