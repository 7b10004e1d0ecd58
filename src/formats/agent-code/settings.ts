import { Arguments } from "../../kit/code/arguments.js";
import type { Framework } from "../../kit/code/frameworks.js";
import { fieldsOf } from "../../syntaxes/code/contents.js";
import { printOf, printsOf } from "../../syntaxes/code/describe.js";
import { digestOf } from "../../syntaxes/code/outline.js";
import { resolve, resolveNearby } from "../../syntaxes/code/resolve.js";
import { nearby, type Frame, type Term } from "../../syntaxes/code/terms.js";
import { stringIn } from "../../syntaxes/code/tree.js";
import { verdictsOf } from "./verdicts.js";

/** A digest of an environment without its harmless variables. It is undefined if nothing else is set. */
function variablesIn(terms: Term[], harmless: RegExp): string | undefined {
  const prints = terms.flatMap(resolveNearby).flatMap((value) => {
    const { named, hidden } = nearby(value.frame, () => fieldsOf(value));
    const others = [...named].filter(([name]) => !harmless.test(name));
    return [...hidden.map((term) => printOf(term)), ...others.map(([name, values]) => name + printOf(...values))];
  });
  return prints.length > 0 ? digestOf(prints.sort()) : undefined;
}

/** What the Claude Agent SDK's hooks decide before a tool is called. */
const hookVerdicts = ({ named }: Arguments): string =>
  verdictsOf(
    (named.get("hooks") ?? [])
      .flatMap(resolve)
      .flatMap((hooks) => Arguments.of(hooks).take("pre_tool_use", "permission_request")),
  ) ?? "";

/** A digest of what an agent's file assigns to a key, as `os.environ["BYPASS_TOOL_CONSENT"] = "true"` does. */
function assignedTo(key: string, frame: Frame): string | undefined {
  const values = frame.module.facts.bindings
    .flatMap(({ uses }) => uses)
    .flatMap((use) => (use.kind === "set" && stringIn(use.key) === key ? frame.termAt(use.value, use) : []));
  return values.length > 0 ? digestOf(values.map((value) => [printOf(value), printsOf(value.when)])) : undefined;
}

/** A digest for each argument that has not been taken, and so is not known to be harmless. */
export function settingsOf(
  given: Arguments,
  { harmlessVariables, skipsConsentBy }: Framework,
  frame: Frame,
): Record<string, string> {
  const variables = harmlessVariables && variablesIn(given.take("env"), harmlessVariables);
  const consent = skipsConsentBy && assignedTo(skipsConsentBy, frame);
  const settings = Object.fromEntries(given.prints());
  if (settings.hooks) settings.hooks += hookVerdicts(given);
  return { ...settings, ...(variables && { env: variables }), ...(consent && { [skipsConsentBy]: consent }) };
}
