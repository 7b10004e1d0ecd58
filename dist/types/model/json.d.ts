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
/** Yields a pointer or a file's path, then each one above it. The last is the root, "". */
export declare function withParents(path: string): Generator<string>;
/** Whether a pointer or a file's path is another, or lies below it. */
export declare const isWithin: (pointer: string, parent: string) => boolean;
/** Reads only a value's own members, because a card may have a key such as `constructor` or `__proto__`. */
export declare function member(value: Json | undefined, key: string): Json | undefined;
export declare function valueAt(root: Json | undefined, pointer: string): Json | undefined;
/** A copy of `root` with one value set, or removed when it is undefined. */
export declare function withValue(root: Json | undefined, pointer: string, value: Json | undefined): Json | undefined;
/** The RFC 8785 form, in which equal values are equal text. */
export declare const canonical: (value: Json | undefined) => string;
export declare function sameJson(a: Json | undefined, b: Json | undefined): boolean;
