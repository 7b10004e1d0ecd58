import { describeGuarded } from "../approval/guarded-files.js";
import { aboutFile, type GeneralRule } from "./hooks.js";

const FILE = ".github/cardwarden.yml";

export const policyChanged: GeneralRule = {
  id: "policy/changed",
  severity: "warning",
  summary:
    "A reviewer is told when a branch edits the policy, a file that it names, or a workflow that runs cardwarden.",
  why: "Those files decide what the gate lets through. The edit needs approval, and takes effect only after the merge.",
  examples: {
    bad: { files: { [FILE]: 'exclude: ["rails/**"]\n' } },
    good: { files: { "README.md": "Our agents.\n" } },
  },
  *checkTree({ branch }) {
    for (const file of branch?.guarded ?? []) {
      const help =
        file.role === "workflow"
          ? "Check that it still runs cardwarden on every pull request."
          : "Review it with care. This branch is still judged by the base's policy.";
      yield {
        ...aboutFile(file.path, describeGuarded(file), help),
        side: file.operation === "deletes" ? "base" : undefined,
      };
    }
  },
};

export const policyInvalid: GeneralRule = {
  id: "policy/invalid",
  severity: "error",
  summary: "The policy that a branch proposes can be read.",
  why: "Once merged, a broken policy stops every run but the one that repairs it.",
  examples: {
    bad: { files: { [FILE]: "rules:\n  card/remved: error\n" } },
    good: { files: { [FILE]: "rules:\n  card/removed: error\n" } },
  },
  checkTree: ({ branch }) =>
    (branch?.policyFaults ?? []).map(({ path, pointer, message, help, ...place }) => ({
      path,
      pointer,
      message,
      help,
      place,
    })),
};

export const noCards: GeneralRule = {
  id: "card/none-found",
  severity: "warning",
  summary: "An audit finds at least one card.",
  why: "A clean audit of nothing usually means the wrong folder, or an `exclude` that is too wide.",
  examples: { bad: { files: { "README.md": "Our agents.\n" }, audit: true }, good: { card: {}, audit: true } },
  *checkTree({ audit, policy }) {
    if (audit?.cards.length === 0)
      yield aboutFile(
        policy.parts.origin?.path ?? ".",
        "The audit found no card.",
        "Check that this is the right repository, and that the policy's `exclude` is not too wide.",
      );
  },
};
