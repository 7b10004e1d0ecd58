export interface RankedText {
    text: string;
    /** Lower numbers are kept first. */
    priority: number;
    /** The noun by which it is counted in the note on what was left out. */
    noun: string;
}
export interface Section {
    heading: string;
    items: RankedText[];
    /** Set if the heading is worth showing even with no item. */
    priority?: number;
    noun?: string;
    /** The HTML label of the `<details>` that it is folded into. Neighbouring sections with the same label share one. */
    fold?: string;
}
/** As much of the sections as fits in `bytes`, in their own order, and a count of what did not. */
export declare function fit(sections: readonly Section[], bytes: number): {
    text: string;
    leftOut: Map<string, number>;
};
