import { remember } from "../../../model/collections.js";
import { foldTimes, LEXICON, type Kind } from "./lexicon.js";
import { anyOf, compiled, tidy } from "./phrases.js";

export interface Term {
  kind: Kind;
  text: string;
}

export interface Clause {
  /** The conjunctions and punctuation that lead into it. */
  joints: Term[];
  terms: Term[];
  /** Its neighbours in the sentence. */
  previous?: Clause;
  next?: Clause;
}

export interface Sentence {
  /** As written, for a message to quote. */
  text: string;
  clauses: Clause[];
  terms: Term[];
}

/** What a rule makes of a sentence. Only a `plain` statement is an error. */
export interface Reading {
  sentence: string;
  plain: boolean;
}

// A longer sentence is read in pieces, so that the work on each is bounded.
const SENTENCE = /(?:[^.;!?\n]|!=|\.(?=\w)|(?<=\b(?:e\.g|i\.e|etc|incl))\.|\n(?= *[a-z])){1,600}/g;
const KINDS = Object.keys(LEXICON) as Kind[];
const TERM = compiled(
  `(?:${Object.values(LEXICON)
    .map((phrases) => `(${anyOf(phrases)})`)
    .join("|")})(?![^ ])|[^ ]+`,
  "g",
);
const JOINTS: readonly Kind[] = ["pause", "joint", "condition", "until", "who", "afterwards"];

export const isA = (term: Term | undefined, ...kinds: Kind[]): boolean =>
  term !== undefined && kinds.includes(term.kind);
export const holds = (terms: readonly Term[], ...kinds: Kind[]): boolean =>
  terms.some((term) => kinds.includes(term.kind));

/** Words and marks with one space between them, contractions spelt out, and the agent's name as "agent". */
function normalise(sentence: string, agentNames: readonly string[]): string {
  const spaced = tidy(sentence)
    .replace(/\b(?:can't|won't)/g, "cannot")
    .replaceAll("n't", " not")
    .replace(/\b(it|there)'s\b/g, "$1 is")
    .replace(/(?<=\bon)_(?=timeout)|(?<=timeout)_/g, " ")
    .replace(/!=|≠/g, " is not ")
    .replace(/["“”`*]|\b(?:i\.e|e\.g)\./g, "")
    .replace(/[,()—–→⇒/]|:(?!\d)|[-=]>|=/g, " $& ");
  const named = agentNames.reduce(
    (text, name) => text.replaceAll(` ${name} `, " agent ").replaceAll(` ${name}'s `, " agent's "),
    ` ${spaced} `,
  );
  return named.replace(/ {2,}/g, " ").trim();
}

function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  for (let match = TERM.exec(text); match; match = TERM.exec(text))
    terms.push({ kind: KINDS[match.indexOf(match[0], 1) - 1] ?? "word", text: match[0] });
  return terms;
}

/** "The requester, who knows the case, approves" reads as "The requester approves". */
function withoutAsides(terms: Term[]): Term[] {
  const kept: Term[] = [];
  for (let i = 0; i < terms.length; i++) {
    const term = terms[i] as Term;
    const opensAside = isA(kept.at(-1), "requester", "agent") && (term.text === "(" || term.text === ",");
    const length = opensAside ? terms.slice(i + 1, i + 12).findIndex((next) => next.kind === "pause") : -1;
    const isAside =
      length > 0 &&
      (term.text === "(" || isA(terms[i + 1], "who", "not", "or")) &&
      isA(terms[i + length + 2], "approves", "filler", "must", "be");
    if (isAside) i += length + 1;
    else kept.push(term);
  }
  return kept;
}

// The cards of one repository share most of their sentences.
const known = new Map<string, Term[]>();
const MOST_KNOWN = 2000;

function termsIn(sentence: string): Term[] {
  if (known.size > MOST_KNOWN) known.clear();
  return remember(known, sentence, () => withoutAsides(termsOf(foldTimes(sentence))));
}

function clausesOf(terms: Term[]): Clause[] {
  let clause: Clause = { joints: [], terms: [] };
  const clauses = [clause];
  for (const [i, term] of terms.entries()) {
    // "Or" mostly joins two names or two verbs, which share one negation.
    const isJoint =
      isA(term, ...JOINTS) || (term.kind === "or" && (clause.terms.length === 0 || isA(terms[i + 1], "pronoun")));
    if (isJoint && clause.terms.length > 0) {
      clause = clause.next = { joints: [], terms: [], previous: clause };
      clauses.push(clause);
    }
    (isJoint ? clause.joints : clause.terms).push(term);
  }
  return clauses;
}

/** English prose as sentences of clauses of known terms. It is no parser: it knows enough to tell who does what. */
export function* sentencesOf(prose: string, agentNames: readonly string[]): Generator<Sentence> {
  for (const [written] of prose.matchAll(SENTENCE)) {
    const text = written.trim();
    if (text.length < 2) continue;
    const terms = termsIn(normalise(text, agentNames));
    yield { text, terms, clauses: clausesOf(terms) };
  }
}
