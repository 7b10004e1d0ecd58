export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
    [key: string]: Json;
}
export declare const isObject: (value: unknown) => value is JsonObject;
export declare const asObject: (value: Json | undefined) => JsonObject;
export declare const asList: (value: Json | undefined) => Json[];
export declare const asText: (value: Json | undefined) => string | undefined;
export declare const asTexts: (value: Json | undefined) => string[];
/** Extends an RFC 6901 pointer. */
export declare function pointerTo(parent: string, ...keys: (string | number)[]): string;
export declare function keysOf(pointer: string): string[];
export declare const isWithin: (pointer: string, parent: string) => boolean;
/** An own member only: a card's key may be `constructor` or `__proto__`. */
export declare function member(value: Json | undefined, key: string): Json | undefined;
export declare function valueAt(root: Json | undefined, pointer: string): Json | undefined;
/** A copy of `root` with one value set, or removed when it is undefined. */
export declare function withValue(root: Json | undefined, pointer: string, value: Json | undefined): Json | undefined;
/** The RFC 8785 form, in which equal values are equal text. */
export declare const canonical: (value: Json | undefined) => string;
export declare function sameJson(a: Json | undefined, b: Json | undefined): boolean;
