import { LIMITS } from "../model/limits.js";
import type { Rule } from "../model/rule.js";

// Reading a file finds these faults, before there is a card to run a rule on.

export const fileSyntax: Rule = {
  id: "file/syntax",
  severity: "error",
  summary: "A card's file can be parsed.",
  why: "If a broken file were passed over, breaking it would be the way round every other rule.",
  examples: { bad: { files: { "refunds.rail.yaml": 'rail: "refund-drafter\n' } }, good: { card: {} } },
};

export const fileDuplicateKey: Rule = {
  id: "file/duplicate-key",
  severity: "error",
  summary: "No key stands twice in one object.",
  why: "A reviewer reads the first value, and most programs use the last.",
  examples: { bad: { files: { "refunds.rail.yaml": "level: L1\nlevel: L4\n" } }, good: { card: { "/level": "L2" } } },
};

export const fileUnrecognised: Rule = {
  id: "file/unrecognised",
  severity: "error",
  summary: "A file that must be a card is one.",
  why: "A file must be a card if it was one at the base, if its name says so, or if the policy lists it. Otherwise emptying it, or swapping it for a link, would take it out of review.",
  examples: {
    bad: { files: { "agent-card.json": { note: "later" } } },
    good: { files: { "notes.json": { note: "later" } } },
  },
};

export const fileLimit: Rule = {
  id: "file/limit",
  severity: "error",
  summary: "A card's file is within the limits on size, nesting and aliases.",
  why: "A pull request from a stranger must not be able to exhaust the run that judges it.",
  examples: {
    bad: {
      files: { "agent-card.json": "[".repeat(LIMITS.depth + 1) },
      note: `The branch adds an \`agent-card.json\` nested ${LIMITS.depth + 1} levels deep.`,
    },
    good: { card: {} },
  },
};
