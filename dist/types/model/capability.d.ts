import type { Json, JsonObject } from "./json.js";
import type { Reach } from "./reach.js";
/** What holding a capability of each kind does to an agent's authority. */
export declare const EFFECTS: {
    readonly tool: "grants";
    readonly server: "grants";
    readonly command: "grants";
    readonly host: "grants";
    readonly data: "grants";
    readonly credential: "grants";
    readonly agent: "grants";
    readonly model: "grants";
    readonly trigger: "grants";
    readonly skill: "describes";
    readonly autonomy: "grants";
    readonly limit: "restrains";
    readonly gate: "restrains";
    readonly guard: "restrains";
};
export type CapabilityKind = keyof typeof EFFECTS;
export type Effect = (typeof EFFECTS)[CapabilityKind];
/** A shell that runs any command lists this in the brackets of one of its `matches`, as `Bash(* *)`. */
export declare const ANY_COMMAND = "* *";
/**
 * What an MCP server runs. A file can give a server any nickname, so a policy matches this too. It is safe to print.
 */
export interface ServerTarget {
    via: "npm" | "pypi" | "oci" | "program" | "address";
    /** A package or image without its version, a program with its script, or an origin. */
    name: string;
    /** It is absent where the file names no version, which fetches the newest one. */
    version?: string;
    /** Whether it is fetched at one exact version. Absent where nothing is fetched. */
    pinned?: boolean;
}
/** One thing that an agent may do, or that holds it back, as a report lists it. */
export interface Capability {
    kind: CapabilityKind;
    /** The name as the file writes it, with no server or verb in front. For `autonomy` it is the step, such as `L3`. */
    name: string;
    /** The server, verb, task or scale that it belongs to. */
    scope?: string;
    /** A limit's number, or what a server or command points at. It is printed, so it is never a secret's value. */
    value?: string;
    /** True if the file does not spell the capability out, and it follows from a default or from a missing list. */
    implied?: boolean;
    /**
     * True if it stands for capabilities that cannot be read, as `tools=load()` does. `name` is then the text that hides
     * them.
     */
    opaque?: boolean;
    /** Further `*` patterns that the name stands for, as `Bash` stands for `Bash(*)`. The policy matches these too. */
    matches?: string[];
    /** Present on a server if it is known what that runs. */
    target?: ServerTarget;
    /** What it lets the agent do, or holds back, worst first. Reports before release 0.3.0 have none. */
    reach?: Reach[];
    /** What messages call it, such as "deny rule". By default they use its kind. */
    noun?: string;
    /** Replaces the effect of its kind, for example for a model whose choice gives no authority in this format. */
    effect?: Effect;
    /** For a ban, these are patterns of the tools in its scope that it is certain to keep from the agent. */
    withholds?: string[];
    /**
     * True if it is switched off for now, as in a disabled task. The report's `grants` leaves it out, but it is compared
     * like any other.
     */
    dormant?: boolean;
    /** True if this capability is one of the reasons why the agent can act with no person agreeing. */
    unattended?: boolean;
    pointer: string;
    /** The file in which it is written, if that is not the card's own. `pointer` still goes into the card. */
    path?: string;
}
/** What a card's capabilities say about the agent as a whole. */
export interface Standing {
    level?: string;
    /** The highest step that `level` reaches, which the policy's `when.level` is compared with. Absent if `level` cannot be read. */
    highestLevel?: number;
    risk?: string;
    /** Whether it can act with no person agreeing. One capability that says so decides it for the card. */
    unattended?: boolean;
    /** Whether someone without write access can start it, with its secrets at hand. */
    exposed?: boolean;
    /** Who can start an exposed agent, in words such as "anyone who opens an issue". */
    exposedTo?: string;
}
/** A capability as a format reads it, with what the comparison needs to know. */
export interface Held extends Omit<Capability, "reach" | "unattended"> {
    /**
     * A capability of the base is paired with the head's of the same kind, scope and key. The key defaults to the name,
     * except for `autonomy`, whose name is the very step that changes.
     */
    key?: string;
    /**
     * Its step on a scale, where higher always lets the agent do more, so a lower bound such as "at least 5" has the rank
     * -5. A rise widens authority even for a kind that only describes, and that may be added or removed freely.
     */
    rank?: number;
    /** The reach, where the format knows it for certain, as of a token's scope. The table of reach is then not asked. */
    knownReach?: readonly Reach[];
    /** Classes that a tool's body or its own hints suggest. A guess adds to the reach, and never takes from it. */
    guessedReach?: readonly Reach[];
    /**
     * The whole of each command that it runs: a line for a shell, or a program and its arguments. These decide its
     * reach, and a policy's names are matched against them. They may hold secrets, so they are never printed.
     */
    commandLines?: readonly (string | readonly string[])[];
    /**
     * The options, arguments and settings with which a server or a hook starts, apart from those that are capabilities of
     * their own. `allow` compares them, since one can make a vetted package do anything. It is empty if there are none,
     * and absent if that is not known. It is never printed.
     */
    extras?: string;
    /**
     * The packages, images and origins that a server's command line may start besides its `target`, as `sh -c "npx a"`
     * starts `a`. They can make a `deny` match, but never an `except` or an `allow`. They are never printed.
     */
    alsoRuns?: readonly ServerTarget[];
    /**
     * True if an option such as `--registry` may make a server run other code than its `target`. An `except` for that
     * target then does not spare it.
     */
    substitutable?: boolean;
    /**
     * Any further data that defines the capability. It is never printed, and an edit of it has the authority `unknown`.
     */
    detail?: Json;
    /**
     * The entry of the file that defines it. If its name and value are unchanged, the message names the keys of this that
     * differ, without their values.
     */
    written?: JsonObject;
    /**
     * It is read as a grant but might be a restraint, so losing it is `unknown`. With "others", what it may restrain
     * outlives the card, as with a plugin whose hook refuses calls. Deleting the card is then `unknown` too.
     */
    mayRestrain?: boolean | "others";
    /**
     * True for a switch that is set to its default. Flipping the switch is then reported as one change, and not also as
     * the loss of the default.
     */
    isDefault?: boolean;
    /**
     * A `*` pattern that speeds up the search for the capabilities that cover this one. If A covers B, each literal piece
     * of A's pattern must occur in B's. A capability with no pattern is tried against every other.
     */
    coverPattern?: string;
    /**
     * True to spare an opaque capability the finding `card/opaque`, because it is common or the format has a finding of
     * its own for it.
     */
    unremarked?: boolean;
    /**
     * True if it hides a whole list, as `tools=load()` does. Where that becomes `tools=[a]`, or the reverse, `a` may have
     * been on the hidden list, so the change is `unknown`. With "losses", only a name that goes is in doubt, and one that
     * comes is a gain.
     */
    conceals?: boolean | "losses";
    /**
     * True if its name is a description in prose, which cannot be compared by name. When something else takes its place
     * in its scope, the change table alone judges the edit.
     */
    inWords?: boolean;
    /**
     * Tells which grants or skills this restrains, or may restrain. Dropping a restraint is no gain if the card has none
     * of them.
     */
    restrains?: (grant: Held) => boolean;
    /** The task or other unit that has it. Capabilities of different units never cover or restrain each other. */
    unit?: string;
    /**
     * Where the capability is in the change table's view of the card, which decides the row that describes its change. It
     * is needed where one value of the card appears at several places of the view. It defaults to `pointer`.
     */
    viewPointer?: string;
    /** A sentence that messages add when it is gained, such as "Each call needs approval." */
    note?: string;
    standing?: Standing;
    /** It is used with no prompt, as an allow rule or a hook is. Unless it only reads, the card is then unattended. */
    preApproved?: boolean;
    /** The rule as Claude Code would write it, such as `Bash(ls *)` for a name `ls`. It decides the reach, and is never printed. */
    asRule?: string;
    /** Patterns of the tools whose calls it checks, as a hook's matcher names them. */
    checks?: readonly string[];
    /**
     * The paths, from the repository's root, of the files that its command may run, whether or not they exist.
     * A `*` in one stands for any characters, slashes included.
     */
    scripts?: readonly string[];
}
/** The capability that a change is about, with its value on each side where it has one. */
export interface CapabilityChange extends Pick<Capability, "kind" | "name" | "scope" | "implied" | "opaque" | "matches" | "reach"> {
    before?: string;
    after?: string;
}
export declare const effectOf: ({ kind, effect }: Held) => Effect;
