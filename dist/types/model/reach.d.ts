/** What a capability lets an agent do, worst first. Each phrase completes "The agent can …". */
export declare const REACH_PHRASES: {
    readonly run: "run code of its own choosing";
    readonly destroy: "delete what git cannot bring back";
    readonly pay: "move money";
    readonly secrets: "read or hold credentials";
    readonly publish: "change something that others see";
    readonly unknown: "do something that cardwarden cannot tell";
    readonly network: "reach a host";
    readonly write: "change the working tree";
    readonly build: "run the repository's tests, linters or build";
    readonly read: "only look";
};
export type Reach = keyof typeof REACH_PHRASES;
export declare const REACHES: Reach[];
/** The index of a reach's worst class in `REACHES`, from 0 for `run`. An empty reach ranks as `unknown`. */
export declare const rankOf: (reach: readonly Reach[] | undefined) => number;
/** The classes from `run` to `publish`, whose harm is known and reaches beyond the working tree. */
export declare const isGrave: (reach: Reach) => boolean;
/** Removes repeats and puts the worst class first. */
export declare const worstFirst: (classes: Iterable<Reach>) => Reach[];
/** The reach of several things together. `read` means "only look", so it never stands beside another class. */
export declare const jointReach: (classes: Iterable<Reach>) => Reach[];
