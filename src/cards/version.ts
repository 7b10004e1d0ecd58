import { compareIdentifiers } from "semver/internal/identifiers.js";
import { compareText } from "../model/collections.js";
import type { Bump, Impact } from "../model/report.js";

const NUMBERED = /^(v?)(\d{1,15}(?:\.\d{1,15}){0,2})(?:-([\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*))?$/i;
/** `2026-03-01`, `2026.3` and `20260301` look like versions, but their numbers promise nothing. */
const DATE = /^v?(?:19|20)\d\d(?:[-./]\d|\d{4}|$)/i;

interface Numbered {
  prefix: string;
  numbers: number[];
  prerelease?: string;
}

const withoutBuild = (version: string): string => version.trim().replace(/\+[\dA-Za-z.-]+$/, "");

function parse(version: string): Numbered | undefined {
  const match = version.length > 200 || DATE.test(version) ? null : NUMBERED.exec(withoutBuild(version));
  return match
    ? { prefix: match[1] ?? "", numbers: (match[2] ?? "").split(".").map(Number), prerelease: match[3] }
    : undefined;
}

function compareNumbers(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < Math.max(a.length, b.length); i++)
    if ((a[i] ?? 0) !== (b[i] ?? 0)) return (a[i] ?? 0) - (b[i] ?? 0);
  return 0;
}

/** A release follows its pre-releases. The rest of the semver library is slow to load, and refuses `1.10`. */
function comparePrereleases(a: string | undefined, b: string | undefined): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  const [left, right] = [a.split("."), b.split(".")];
  return (
    left
      .slice(0, right.length)
      .map((part, i) => compareIdentifiers(part, right[i]))
      .find(Boolean) ?? left.length - right.length
  );
}

/** Undefined when the two differ but have no order, as two words have not. */
export function compareVersions(a: string, b: string): number | undefined {
  const [left, right] = [parse(a), parse(b)];
  if (left && right)
    return compareNumbers(left.numbers, right.numbers) || comparePrereleases(left.prerelease, right.prerelease);
  const [first, second] = [a, b].map((version) =>
    version.length > 200 ? version : withoutBuild(version).replace(/^v(?=\d)/i, ""),
  ) as [string, string];
  if (first === second) return 0;
  const numbersIn = (text: string) =>
    (text.replace(/^(\d{4})(\d\d)(\d\d)/, "$1-$2-$3").match(/\d+/g) ?? []).map(Number);
  const wordsIn = (text: string) => text.replace(/[\d./:_-]+/g, "#");
  const bothDates = DATE.test(first) && DATE.test(second);
  if (!bothDates && (DATE.test(first) !== DATE.test(second) || wordsIn(first) !== wordsIn(second))) return undefined;
  return compareNumbers(numbersIn(first), numbersIn(second)) || (wordsIn(first) === wordsIn(second) ? 0 : undefined);
}

/** For sorting, where every two versions need some order. */
export const orderVersions = (a = "", b = ""): number => compareVersions(a, b) ?? compareText(a, b);

const BUMP_FOR: [Impact, Bump][] = [
  ["breaking", "major"],
  ["additive", "minor"],
  ["editorial", "patch"],
];

export const bumpFor = (changes: readonly { impact: Impact }[]): Bump =>
  BUMP_FOR.find(([impact]) => changes.some((change) => change.impact === impact))?.[1] ?? "none";

/** Which of the three numbers must rise. Before 1.0 each bump moves one place to the right. */
const placeFor = (bump: Bump, { numbers }: Numbered): number =>
  Math.min(2, (bump === "major" ? 0 : bump === "minor" ? 1 : 2) + (numbers[0] === 0 ? 1 : 0));

/** The lowest version that passes, written like `version`. Undefined for a date or a word. */
export function nextVersion(version: string, bump: Bump): string | undefined {
  if (bump === "none") return version;
  const parsed = parse(version);
  if (!parsed) return undefined;
  const { prefix, numbers, prerelease } = parsed;
  if (prerelease !== undefined) {
    const count = /(?<=^|\.)\d{1,15}$/.exec(prerelease);
    return `${prefix}${numbers.join(".")}-${count ? prerelease.slice(0, count.index) + (Number(count[0]) + 1) : `${prerelease}.1`}`;
  }
  const place = Math.min(placeFor(bump, parsed), numbers.length - 1);
  return prefix + numbers.map((number, i) => (i < place ? number : i === place ? number + 1 : 0)).join(".");
}

export type VersionStep = "enough" | "not-bumped" | "too-small" | "decreased";

export function judgeStep(from: string, to: string, bump: Bump): VersionStep {
  const order = compareVersions(to, from);
  if (order !== undefined && order < 0) return "decreased";
  if (bump === "none") return "enough";
  if (order === 0) return "not-bumped";
  const [base, head] = [parse(from), parse(to)];
  if (!base || !head || base.prerelease !== undefined) return "enough";
  const length = placeFor(bump, base) + 1;
  return compareNumbers(head.numbers.slice(0, length), base.numbers.slice(0, length)) > 0 ? "enough" : "too-small";
}
