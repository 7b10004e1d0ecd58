import type { Example, Rule } from "../model/rule.js";

const FILE = ".github/cardwarden.yml";
const waiving = (expires: string, rule = "card/schema"): Example => ({
  card: { "/risk": "unrated" },
  baseFiles: { [FILE]: `waivers:\n  - { rule: ${rule}, reason: Rating is under way, expires: ${expires} }\n` },
});

export const policyChanged: Rule = {
  id: "policy/changed",
  severity: "warning",
  summary:
    "A reviewer is told when a branch edits the policy, a file that it names, or a workflow that runs cardwarden.",
  why: "Those files decide what the gate lets through. The edit needs approval, and takes effect only after the merge.",
  examples: {
    bad: { files: { [FILE]: 'exclude: ["rails/**"]\n' } },
    good: { files: { "README.md": "Our agents.\n" } },
  },
};

export const policyInvalid: Rule = {
  id: "policy/invalid",
  severity: "error",
  summary: "The policy that a branch proposes can be read.",
  why: "Once merged, a broken policy stops every run but the one that repairs it.",
  examples: {
    bad: { files: { [FILE]: "rules:\n  card/remved: error\n" } },
    good: { files: { [FILE]: "rules:\n  card/removed: error\n" } },
  },
};

export const waiverExpired: Rule = {
  id: "policy/waiver-expired",
  severity: "warning",
  summary: "No waiver has run out.",
  why: "After its last day a waiver does nothing, and the finding that it covered counts again.",
  examples: { bad: waiving("2020-01-31"), good: waiving("2099-01-31") },
};

export const waiverExpiring: Rule = {
  id: "policy/waiver-expiring",
  severity: "notice",
  summary: "An audit gives 30 days' notice before a waiver runs out.",
  why: "Otherwise the first sign is a blocked pull request.",
  examples: {
    bad: {
      ...waiving("2027-01-15"),
      audit: true,
      note: "An audit on 2027-01-01 finds a waiver that expires on 2027-01-15.",
    },
    good: { ...waiving("2099-01-31"), audit: true },
  },
};

export const waiverUnused: Rule = {
  id: "policy/waiver-unused",
  severity: "warning",
  summary: "Every waiver covers a finding.",
  why: "A waiver that has outlived its fault would let the fault come back unseen.",
  examples: {
    bad: { ...waiving("2099-01-31", "card/duplicate"), audit: true },
    good: { ...waiving("2099-01-31"), audit: true },
  },
};

export const noCards: Rule = {
  id: "card/none-found",
  severity: "warning",
  summary: "An audit finds at least one card.",
  why: "A clean audit of nothing usually means the wrong folder, or an `exclude` that is too wide.",
  examples: { bad: { files: { "README.md": "Our agents.\n" }, audit: true }, good: { card: {}, audit: true } },
};
