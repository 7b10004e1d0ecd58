import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeStep, nextVersion } from "../../src/cards/version.js";

test.each([
  ["1.2.3", "patch", "1.2.4"],
  ["1.2.3", "minor", "1.3.0"],
  ["v1.2.3+build", "major", "v2.0.0"],
  ["0.2.3", "minor", "0.2.4"],
  ["0.2.3", "major", "0.3.0"],
  ["1.0", "patch", "1.1"],
  ["1.9", "major", "2.0"],
  ["3", "patch", "4"],
  ["2.0.0-rc.1", "major", "2.0.0-rc.2"],
  ["2.0.0-beta", "patch", "2.0.0-beta.1"],
  ["2026-03-01", "patch", undefined],
  ["spring", "patch", undefined],
])("after %s, a %s change needs %s", (from, bump, next) => expect(nextVersion(from, bump)).toBe(next));

test.each([
  ["1.9", "1.10", "minor", "enough"],
  ["1.0", "1.0.0", "patch", "not-bumped"],
  ["1.0", "1.0.1", "patch", "enough"],
  ["1.2.3", "v1.2.3+b7", "patch", "not-bumped"],
  ["1.2.3", "1.9.9", "major", "too-small"],
  ["0.2.3", "0.2.4", "major", "too-small"],
  ["0.2.3", "1.0.0", "major", "enough"],
  ["1.2.3", "2.0.0-rc.1", "major", "enough"],
  ["1.2.3", "1.2.3-rc.1", "patch", "decreased"],
  ["2.0.0-rc.9", "2.0.0-rc.10", "major", "enough"],
  ["2.0.0-rc.1", "2.0.0", "major", "enough"],
  ["2.0.0", "1.9.9", "none", "decreased"],
  ["2026-03-01", "2026-11-20", "major", "enough"],
  ["2026-11-20", "2026-03-01", "patch", "decreased"],
  ["2026.3.1", "2026.3.2", "major", "enough"],
  ["20260301", "2026-02-01", "patch", "decreased"],
  ["1.2.3.4", "1.2.3.3", "patch", "decreased"],
  ["release-9", "release-10", "major", "enough"],
  ["spring", "autumn", "major", "enough"],
  ["spring", "spring", "patch", "not-bumped"],
])("%s to %s for a %s change is %s", (from, to, bump, step) => expect(judgeStep(from, to, bump)).toBe(step));

test("the suggested version always passes", () => {
  const version = fc.tuple(
    fc.constantFrom("", "v"),
    fc.array(fc.nat(30), { minLength: 1, maxLength: 3 }),
    fc.constantFrom("", "-rc.1", "-alpha", "+7"),
  );
  fc.assert(
    fc.property(version, fc.constantFrom("patch", "minor", "major"), ([prefix, numbers, tail], bump) => {
      const from = prefix + numbers.join(".") + tail;
      expect(judgeStep(from, nextVersion(from, bump), bump)).toBe("enough");
    }),
    { seed: 1 },
  );
});
