import { familyOf, linkOf, replacementHelp, versionOf } from "../cards/card.js";
import { bumpFor, judgeStep, nextVersion, type VersionStep } from "../cards/version.js";
import { editOf } from "../changes/edits.js";
import type { Card } from "../model/card.js";
import type { Bump, Change, VersionReport } from "../model/report.js";
import type { Edit, Fault } from "../model/rule.js";
import { quote } from "../text/words.js";
import { sharedCheck, type Attributed, type Context, type GeneralRule } from "./hooks.js";

const versionHook = sharedCheck(judgeVersion);

export const notBumped: GeneralRule = {
  id: "version/not-bumped",
  severity: "error",
  summary: "An edited card has a new version.",
  why: "Callers, caches and audit records refer to a card by its version, so one version must mean one card.",
  examples: {
    bad: { was: {}, card: { "/job": "Prepare a refund." } },
    good: { was: {}, card: { "/job": "Prepare a refund.", "/version": "1.1" } },
  },
  checkEdit: versionHook("version/not-bumped"),
};

export const tooSmall: GeneralRule = {
  id: "version/too-small",
  severity: "error",
  summary: "The new version is as large a step as the worst change needs.",
  why: "Callers take a minor or patch release to be safe. A break needs a major step, an addition a minor one; before 1.0 each needs one step less.",
  examples: {
    format: "a2a",
    bad: { was: { "/version": "1.4.0" }, card: { "/name": "Renamed agent", "/version": "1.4.1" } },
    good: { was: { "/version": "1.4.0" }, card: { "/name": "Renamed agent", "/version": "2.0.0" } },
  },
  checkEdit: versionHook("version/too-small"),
};

export const decreased: GeneralRule = {
  id: "version/decreased",
  severity: "error",
  summary: "A version never goes back.",
  why: "Whoever has seen the higher version will take the card for an old one. A revert needs a higher version too.",
  examples: {
    bad: { was: { "/version": "1.2" }, card: { "/version": "1.1" } },
    good: { was: { "/version": "1.9" }, card: { "/version": "1.10" } },
  },
  checkEdit: versionHook("version/decreased"),
};

/** The bump that this format's scheme asks for. */
function demandedBump(base: Card, needs: Bump): Bump {
  const versioning = base.format.version;
  if (!versioning || versioning.exempt?.(base) || needs === "none") return "none";
  if (versioning.scheme === "major-in-id") return needs === "major" ? "major" : "none";
  return versioning.scheme === "rising" ? "patch" : needs;
}

export function versionReport({ base, head, changes }: Edit): VersionReport {
  const needs = bumpFor(base && head ? changes : []);
  const from = base && versionOf(base);
  const next = base && head && from !== undefined ? nextVersion(from, demandedBump(base, needs)) : undefined;
  return { base: from, head: head && versionOf(head), needs, next };
}

/** How `version` would do as the next one after `base`, given these changes. */
export function stepTo(version: string | undefined, { base, changes }: Omit<Required<Edit>, "head">): VersionStep {
  const from = versionOf(base);
  return from === undefined || version === undefined
    ? "enough"
    : judgeStep(from, version, demandedBump(base, bumpFor(changes)));
}

function because(changes: readonly Change[]): string {
  const worst = changes.find((change) => bumpFor([change]) === bumpFor(changes));
  return worst
    ? `, because ${worst.message.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase()).replace(/\.$/, "")}`
    : "";
}

function versionFault(edit: Required<Edit>): (Fault & { id: string }) | undefined {
  const { head, changes } = edit;
  const { base: from, head: to, needs, next } = versionReport(edit);
  const step = stepTo(to, edit);
  if (step === "enough" || !head.format.version) return undefined;
  const { pointer, scheme } = head.format.version;

  if (scheme === "major-in-id") {
    // A successor under another name counts its majors afresh.
    if (familyOf(edit.base) !== familyOf(head)) return undefined;
    const id = quote(head.id?.replace(/v\d+$/, next ?? ""), 200);
    return step === "decreased"
      ? {
          id: decreased.id,
          pointer,
          message: `The major went back from ${quote(from)} to ${quote(to)}.`,
          help: `Use ${id} or higher. A revert needs a higher version too.`,
        }
      : {
          id: notBumped.id,
          pointer,
          message: `This edit breaks callers and needs ${id}${because(changes)}.`,
          help: `Undo it here, and add ${id} beside this one, linked to it by \`supersedes\`.`,
        };
  }
  const write =
    next === undefined
      ? "Give it a new, higher version."
      : (replacementHelp(head, `with version ${quote(next)}`) ?? `Set the version to ${quote(next)}.`);
  const fault = { pointer, fix: head.encoded ? undefined : next, help: write };
  const reason = scheme === "semantic" && next !== undefined ? ` It needs ${quote(next)}${because(changes)}.` : "";
  if (step === "decreased")
    return {
      ...fault,
      id: decreased.id,
      message: `The version went back from ${quote(from)} to ${quote(to)}. A revert is an edit like any other and needs a higher version.`,
    };
  if (step === "too-small")
    return {
      ...fault,
      id: tooSmall.id,
      message: `${quote(from)} to ${quote(to)} is too small a step for a ${needs} change.${reason}`,
    };
  const still = from === to ? `is still ${quote(to)}` : `${quote(to)} is no higher than ${quote(from)}`;
  return { ...fault, id: notBumped.id, message: `The card changed, but its version ${still}.${reason}` };
}

/** When a branch carries several cards of one agent side by side, each answers to the one before it. */
function stepOf(edit: Edit, { cards, edited }: Context): Edit {
  const { head } = edit;
  const keeping = head?.format.link?.keeping;
  if (!head || !keeping) return edit;
  const previous = cards
    .named(head.format, linkOf(head) ?? "")
    .find((other) => edited(other) && keeping.mayFollow(head, other));
  return previous ? editOf({ base: previous, head }) : edit;
}

function judgeVersion(edit: Edit, context: Context): Attributed | undefined {
  const { base, head, changes } = stepOf(context.sinceRelease(edit), context);
  // The same encoded bytes in another wrapper cannot have another version.
  if (!base || !head || (head.encoded && head.encoded.id === base.encoded?.id)) return undefined;
  const fault = versionFault({ base, head, changes });
  if (fault?.id !== notBumped.id || !context.policy.versionsOnRelease(head.path) || familyOf(head) !== undefined)
    return fault;
  return {
    ...fault,
    fix: undefined,
    settled: true,
    help: "Nothing to do now: the policy lets the next release set the version.",
  };
}
