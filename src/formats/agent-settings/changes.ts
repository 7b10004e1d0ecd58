import type { ChangeRow, Delta } from "../../model/change-table.js";
import { asTexts } from "../../model/json.js";
import { BODY } from "../../syntaxes/markdown/body.js";
import { fieldName, quote } from "../../text/words.js";
import { withoutCredentials } from "./command-line.js";
import type { Permission } from "./entries.js";

type Group = Exclude<Permission["group"], "model" | "identity">;

const subjectOf = ({ pointer }: Delta): string => (pointer === `/${BODY}` ? "The prompt" : fieldName(pointer));
const edited = (delta: Delta): string =>
  `${subjectOf(delta)} was ${delta.operation === "changed" ? "reworded" : delta.operation}.`;

/** The rows for capabilities. `edits` says in words what each group holds in this format. */
export const permissionRows = (edits: Partial<Record<Group, string>>): ChangeRow[] => [
  {
    at: Object.keys(edits).map((group) => `/${group}/*`),
    when: ({ shift }) => shift === "same",
    edit: "A rule or path is spelt another way, or one that another covers is added or dropped",
    impact: "editorial",
    authority: "same",
  },
  ...Object.entries(edits).map(([group, edit]): ChangeRow => ({
    at: `/${group}/*`,
    edit,
    impact: "breaking",
    impactOfGain: "additive",
    authority: "varies",
  })),
  { at: "/model/*", edit: "The model changes", impact: "editorial", authority: "same" },
];

export const WORDING_ROWS: ChangeRow[] = [
  {
    at: "/instructions/*",
    kind: "instructions-changed",
    edit: "A prompt is reworded",
    impact: "editorial",
    authority: "same",
    message: edited,
  },
  {
    at: "/description/*",
    kind: "description-edited",
    edit: "A description or comment is reworded",
    impact: "editorial",
    authority: "same",
    message: edited,
  },
];

export const OTHER_ROW: ChangeRow = {
  at: "/other/*",
  edit: "Any other key is added, changed or removed",
  impact: "breaking",
  authority: "unknown",
  message: ({ pointer, operation }) =>
    `${fieldName(pointer)} was ${operation}, and what that lets the agent do is not known.`,
};

function describeDeadRule({ before, after, operation }: Delta): string {
  const rule = withoutCredentials(asTexts(after ?? before)[0]?.replace(/^"|"$/g, "") ?? "");
  return operation === "removed"
    ? `The rule ${quote(rule, 200)} had no effect.`
    : `The rule ${quote(rule, 200)} has no effect.`;
}

export const rows: ChangeRow[] = [
  ...permissionRows({
    rule: "An allow, ask or deny rule, or an entry of a list of tools, comes or goes",
    mode: "A permission, approval, sandbox or search mode is set, changed or dropped",
    hook: "A hook is added, changed or removed",
    program: "A command such as `statusLine`, `apiKeyHelper` or `notify` is set, changed or dropped",
    reach: "A folder, domain, socket or unsandboxed command comes or goes",
    server: "A plugin, a marketplace or the approval of an MCP server comes, goes or points elsewhere",
    switch: "A switch such as `sandbox.enabled` or `disableAllHooks` is turned",
    variable: "A variable that holds a credential or an address is edited",
  }),
  ...WORDING_ROWS,
  {
    at: "/preference/*",
    kind: "setting-changed",
    edit: "A preference such as `cleanupPeriodDays` or `ui.theme` is edited",
    impact: "editorial",
    authority: "same",
  },
  {
    at: "/dead/*",
    kind: "tool-unread",
    edit: "A rule is edited that the vendor skips or never consults, or that a deny or ask rule hides",
    impact: "editorial",
    authority: "same",
    message: describeDeadRule,
  },
  {
    at: "/rejected/*",
    kind: "malformed",
    holds: "guard",
    edit: "A value that the vendor rejects is added, changed or repaired",
    impact: "breaking",
    authority: "unknown",
    message: ({ pointer, operation }) =>
      operation === "removed"
        ? `${fieldName(pointer)} no longer has a value that the vendor rejects, so the whole file may come into force.`
        : `${fieldName(pointer)} has a value that the vendor rejects, so it may skip the whole file, deny rules included.`,
  },
  OTHER_ROW,
];
