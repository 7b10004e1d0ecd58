import { expect, test } from "vitest";
import { compileSchema } from "../../src/json-schema/compile.js";

// A schema that refers to itself is not inlined, so its errors are merged into the caller's.
const tree = { type: "array", items: { $ref: "#" } };

test("the errors of a `$ref` are appended, and not copied each time", () => {
  const validate = compileSchema(tree);
  expect(String(validate)).toContain("append(vErrors");
  expect(validate([1, [2], [], 3])).toBe(false);
  expect(validate.errors.map(({ instancePath }) => instancePath)).toEqual(["/0", "/1/0", "/3"]);
});

test("a value that reads like the validator's code is left alone", () => {
  const text = '\\" vErrors.concat(';
  expect(compileSchema({ const: text })(text)).toBe(true);
});
