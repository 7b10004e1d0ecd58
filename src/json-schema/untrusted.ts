import type { AnySchema } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { asObject, isObject, type Json, type JsonObject } from "../model/json.js";
import type { Fault, Skip } from "../model/rule.js";
import { schemaFaults, type Validator } from "./explain.js";
import { linearPattern, type LinearPattern } from "./linear-pattern.js";

/** Characters of a schema without its annotations. Ajv's compiler is slower than linear. */
const LARGEST_SCHEMA = 100_000;
const LONGEST_PATTERN = 1000;
/** A counted repetition is unrolled, so a short pattern can be a large program. */
const MOST_INSTRUCTIONS = 20_000;
/** The work allowed for all values together: this much, and two steps for each of their characters, up to the most. */
const BASE_STEPS = 2000;
const MOST_STEPS = 50_000;
const STEP = "x-cardwarden-step";
const REMEMBERED = 200;

/** Ajv would act on these, or a message would repeat them as its own words. */
const DROPPED = /^(?:x-|\$(?:schema|async|comment)$|(?:id|nullable|title|description|examples|default|format)$)/;
const BY_NAME = /^(?:properties|patternProperties|dependen\w+|\$defs|definitions)$/;

function stripped(value: Json, role: "schema" | "names" = "schema"): Json {
  if (Array.isArray(value)) return value.map((item) => stripped(item));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]): [string, Json][] => {
      if (role === "names") return [[key, stripped(child)]];
      if (key === "enum" || key === "const") return [[key, child]];
      return DROPPED.test(key) ? [] : [[key, stripped(child, BY_NAME.test(key) ? "names" : "schema")]];
    }),
  );
}

/** Gives every object, since a `$ref` may name any, a hidden keyword that holds its own cost. */
function withCosts(_key: string, value: Json): Json {
  if (!isObject(value)) return value;
  const listed = JSON.stringify([value.enum, value.const, value.required, value.dependentRequired]).length;
  return Object.defineProperty(value, STEP, {
    value: 1 + (listed + Object.keys(asObject(value.properties)).length) / 50,
  });
}

function widthOf(data: Json, schema: JsonObject): number {
  if (typeof data === "string") return data.length / 100;
  if (!Array.isArray(data)) return Object.keys(asObject(data)).length / 10;
  return (data.length * (schema.uniqueItems === true ? JSON.stringify(data).length / 500 : 1)) / 10;
}

class UntrustedSchema {
  private readonly validate: Validator;
  private steps = 0;
  private instructions = 0;
  /** What a pattern that cannot be run is taken to answer, and whether one was asked. */
  private guess = true;
  private guessed = false;

  constructor(text: string) {
    // Without its meta-schemas, a new Ajv costs next to nothing, and no card's `$id` can meet another's.
    const ajv = new Ajv2020({
      allErrors: true,
      verbose: true,
      messages: false,
      strict: false,
      ownProperties: true,
      logger: false,
      meta: false,
      validateSchema: false,
      inlineRefs: false,
      multipleOfPrecision: 9,
      code: { optimize: false, regExp: Object.assign((source: string) => this.pattern(source), { code: "pattern" }) },
    });
    ajv.addKeyword({
      keyword: STEP,
      before: "$dynamicAnchor",
      errors: false,
      validate: (cost: number, data: Json, schema?: JsonObject) => this.spend(cost + widthOf(data, schema ?? {})),
    });
    this.validate = ajv.compile(JSON.parse(text, withCosts) as AnySchema) as Validator;
  }

  checkAll(values: readonly Json[]): (Fault | Skip)[][] {
    this.steps = Math.min(MOST_STEPS, BASE_STEPS + 2 * JSON.stringify(values).length);
    return values.map((value) => {
      try {
        if (this.steps >= 0) return this.check(value);
      } catch {
        this.steps = -1;
      }
      return [{ skipped: "A schema that loops or takes too many steps is not run to its end." }];
    });
  }

  private check(data: Json): (Fault | Skip)[] {
    this.guessed = false;
    const faults = this.faultsIf(true, data);
    if (!this.guessed) return faults;
    const eitherWay = new Set(this.faultsIf(false, data).map(({ pointer }) => pointer));
    return [
      ...faults.filter(({ pointer }) => eitherWay.has(pointer)),
      { skipped: "A pattern that needs look-around, a back-reference or a very large program is not run." },
    ];
  }

  private faultsIf(guess: boolean, data: Json): Fault[] {
    this.guess = guess;
    return schemaFaults(this.validate, data);
  }

  private spend(steps: number): true {
    if ((this.steps -= steps) < 0) throw new RangeError("The schema takes too many steps.");
    return true;
  }

  private pattern(source: string): Pick<LinearPattern, "test" | "toString"> {
    const linear = this.runnable(source);
    const test = (text: string): boolean => {
      if (linear) return this.spend((text.length * linear.size) / 1000) && linear.test(text);
      this.guessed = true;
      return this.guess;
    };
    return { test, toString: () => source };
  }

  private runnable(source: string): LinearPattern | undefined {
    if (source.length > LONGEST_PATTERN || this.instructions > MOST_INSTRUCTIONS) return undefined;
    try {
      const linear = linearPattern(source);
      this.instructions += linear.size;
      return linear;
    } catch {
      return undefined;
    }
  }
}

const compiled = new Map<string, UntrustedSchema>();

function compile(text: string): UntrustedSchema | undefined {
  if (text.length > LARGEST_SCHEMA) return undefined;
  if (compiled.size >= REMEMBERED) compiled.clear();
  try {
    return compiled.get(text) ?? compiled.set(text, new UntrustedSchema(text)).get(text);
  } catch {
    return undefined;
  }
}

/**
 * Checks values against a 2020-12 schema from a stranger's card, in bounded time. Nothing is fetched and nothing is
 * thrown: what cannot be checked is a skip. Gives the outcomes of each value.
 */
export function checkUntrusted(schema: Json, values: readonly Json[]): (Fault | Skip)[][] {
  const checker = values.length > 0 ? compile(JSON.stringify(stripped(schema))) : undefined;
  const skipped = "A schema that is very large, refers to another document or cannot be compiled is not run.";
  return checker?.checkAll(values) ?? values.map(() => [{ skipped }]);
}
