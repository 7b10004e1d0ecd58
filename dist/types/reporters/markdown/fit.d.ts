export interface Item {
    text: string;
    /** Lower numbers are kept first. */
    priority: number;
    /** What it counts as when it is left out. */
    noun: string;
}
export interface Section {
    heading: string;
    items: Item[];
    /** Set if the heading is worth showing even with no item. */
    priority?: number;
    noun?: string;
    /** The HTML that labels its fold. Neighbours with the same label share one. */
    fold?: string;
}
/** As much of the sections as fits in `bytes`, in their own order, and a count of what did not. */
export declare function fit(sections: readonly Section[], bytes: number): {
    text: string;
    leftOut: Map<string, number>;
};
