import type { SchemaKind } from "../../model/change-kind.js";
import type { Place, Shape } from "./shape.js";

export type Direction = "input" | "output";
export type Effect = "narrowed" | "loosened" | "annotation" | "undecided";

export interface Difference {
  kind: SchemaKind;
  keyword: string;
  /** The way from the described value to the part that changed: `a.b[*]`. Empty for the value itself. */
  field: string;
  pointer: string;
  message: string;
  effect: Effect;
}

export interface Scope {
  field: string;
  /** `negated` is inside a `not`. `exact` is where any change of meaning may work both ways, as in an `if`. */
  mode: "plain" | "negated" | "exact";
  /** Whether another schema describes the same value too. */
  shared: boolean;
}

/** Two schemas for the same value, and the means to say how they differ. */
export interface Step {
  old: Shape;
  now: Shape;
  scope: Scope;
  direction: Direction;
  /** `says` follows the name of the field, or of its property if one is given. */
  report(
    effect: Effect,
    kind: SchemaKind,
    keyword: string,
    says: string,
    at?: { pointer?: string; property?: string },
  ): void;
  compare(old: Place | Shape, now: Place | Shape, scope?: Partial<Scope>): void;
  /** The effects that `compare` would report. */
  attempt(old: Place | Shape, now: Place | Shape): Effect[];
  oldShape(place: Place): Shape;
  newShape(place: Place): Shape;
  /** Whether the old schema holds this name anywhere. */
  wasMentioned(name: string): boolean;
  spend(steps: number): void;
}

export const propertyOf = (field: string, name: string): string => (field === "" ? name : `${field}.${name}`);
