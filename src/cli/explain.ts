import { groupBy } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";
import type { Rule } from "../model/rule.js";
import { allRules } from "../rules/catalogue.js";
import { examplesOf } from "../rules/example-steps.js";
import { nearest } from "../text/nearest.js";
import { quote, quoteAll } from "../text/words.js";
import { print } from "./stdout.js";

const groupOf = ({ id }: Rule): string => id.slice(0, id.indexOf("/"));

function listing(rules: readonly Rule[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const groups = [...groupBy(rules, groupOf).values()].map((group) =>
    group.map(({ id, severity, summary }) => `${id.padEnd(width)}  ${severity.padEnd(7)}  ${summary}`).join("\n"),
  );
  return [...groups, "Run `cardwarden explain RULE` for a rule's reason and examples."].join("\n\n");
}

async function explanation(rule: Rule): Promise<string> {
  const examples = (await examplesOf(rule)).map(({ heading, steps }) =>
    [
      heading,
      ...steps.flatMap(({ text, code }) => [`  ${text}`, ...(code?.lines ?? []).map((line) => `    ${line}`)]),
    ].join("\n"),
  );
  return [`${rule.id} (${rule.severity})\n${rule.summary}`, rule.why, ...examples].join("\n\n");
}

function unknownRule(typed: string, rules: readonly Rule[]): CardwardenError {
  const ids = rules.map(({ id }) => id);
  const name = typed.slice(typed.indexOf("/") + 1);
  const closest = nearest(typed, ids);
  const meant = closest ? [closest] : ids.filter((id) => nearest(name, id.split("/").slice(1)));
  const hint = meant.length > 0 ? ` Did you mean ${quoteAll(meant, "or")}?` : "";
  return new CardwardenError(`There is no rule ${quote(typed)}.${hint} \`cardwarden explain\` lists them all.`);
}

/** `wanted` is a rule's id, or the first part of several. */
export async function run(wanted: string | undefined): Promise<number> {
  const rules = await allRules();
  const rule = rules.find(({ id }) => id === wanted);
  const listed = rules.filter((other) => wanted === undefined || groupOf(other) === wanted.replace(/\/\*?$/, ""));
  if (!rule && listed.length === 0) throw unknownRule(wanted ?? "", rules);
  print(`${rule ? await explanation(rule) : listing(listed)}\n`);
  return 0;
}
