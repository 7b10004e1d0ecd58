import type { Json } from "./json.js";

/**
 * Stands for a value that is known only once a template is rendered or a program runs. It is the source text between
 * marks, so it is compared and quoted like any other text, and may be one part of a longer string.
 */
export const unknownValue = (source: string): string => `⟪${source}⟫`;

/** A file can spell the marks itself, so this must only ever make a judgement stricter or drop a warning. */
export const isUnknown = (value: Json | undefined): value is `${string}⟪${string}` =>
  typeof value === "string" && value.includes("⟪");
