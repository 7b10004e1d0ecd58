import { getInput, warning } from "@actions/core";
import { CardwardenError } from "../model/errors.js";
import { DAY_MS, parseDay } from "../text/dates.js";
import { quote, quoteAll } from "../text/words.js";

function choice<T extends string>(name: string, choices: readonly [T, ...T[]]): T {
  const text = getInput(name).toLowerCase() || choices[0];
  const chosen = choices.find((candidate) => candidate === text);
  if (!chosen)
    throw new CardwardenError(`The input \`${name}\` cannot be ${quote(text)}. Use ${quoteAll([...choices], "or")}.`);
  return chosen;
}

function since(): Date {
  const text = getInput("since") || "30";
  const days = /^(\d{1,5}) ?(?:d|days?)?$/.exec(text)?.[1];
  const date = days === undefined ? parseDay(text) : new Date(Date.now() - Number(days) * DAY_MS);
  if (!date)
    throw new CardwardenError(
      `The input \`since\` cannot be ${quote(text)}. Write a date such as 2027-03-01, or a number of days.`,
    );
  return date;
}

const WORKFLOW_LOGIN = "github-actions[bot]";

/** A secret is empty on the runs of Dependabot and of forks. The workflow's own token then stands in, under its own login. */
function credentials(): { token: string; author: string } {
  const given = getInput("token") || process.env.GITHUB_TOKEN;
  if (given) return { token: given, author: getInput("comment-author") || WORKFLOW_LOGIN };
  const token = getInput("fallback-token");
  if (!token) throw new CardwardenError("The input `token` is empty. Leave it out to use the workflow's own token.");
  warning(
    "The input `token` is empty, so the workflow's own token is used, which cannot read teams. Dependabot's runs see only Dependabot secrets: add the secret there too.",
  );
  return { token, author: WORKFLOW_LOGIN };
}

/** The defaults are here, not in action.yml, so that an empty input means the same as none. */
export function readInputs() {
  return {
    ...credentials(),
    config: getInput("config").replace(/^(?:\.\/)+/, "") || undefined,
    parents: {
      token: getInput("policy-token"),
      advice:
        "The workflow's own token reads no other private repository. Give the input `policy-token` a token with `contents: read` on that one. Runs from forks get no secrets, and Dependabot's only its own.",
    },
    comment: choice("comment", ["true", "false"]) === "true",
    status: choice("status", ["true", "false"]) === "true",
    requestReviewers: choice("request-reviewers", ["false", "true"]) === "true",
    label: getInput("label") || undefined,
    failOn: choice("fail-on", ["error", "warning"]),
    since: since(),
    sarifFile: getInput("sarif-file"),
    reportFile: getInput("report-file"),
  };
}

export type Inputs = ReturnType<typeof readInputs>;
