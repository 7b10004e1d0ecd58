import type { ChangeTable, Delta } from "../../../model/change-table.js";
import type { Json } from "../../../model/json.js";
import { plural, quote } from "../../../text/words.js";
import { accessRows } from "./access.js";
import { ioRows } from "./io.js";
import { membership, turnedOff, turnedOn } from "./rows.js";
import { GENERATION, view } from "./view.js";

const seconds = (limit: Json | undefined): number => (typeof limit === "number" ? limit : Infinity);
const timeLimit = (limit: Json | undefined): string => (typeof limit === "number" ? plural(limit, "second") : "none");
const timeChanged = ({ before, after }: Delta): string =>
  `A task's time limit went from ${timeLimit(before)} to ${timeLimit(after)}.`;

export const changes: ChangeTable = {
  view,
  rows: [
    {
      at: "/identity/agentName",
      kind: "name-changed",
      edit: "`agentName` changed",
      impact: "breaking",
      authority: "same",
      message: ({ before, after }) => `The agent was renamed from ${quote(before)} to ${quote(after)}.`,
    },
    {
      at: `/${GENERATION}`,
      kind: "tags-renamed",
      edit: "`skills` renamed `tags`",
      impact: "editorial",
      authority: "same",
      message: ({ before, after }) => `${quote(before)} was renamed ${quote(after)}.`,
    },
    ...membership("/capabilities/taskKinds", "Task kind"),
    ...membership("/tags", "Tag"),
    ...ioRows,
    ...accessRows,
    {
      at: "/services/webhooks",
      when: turnedOn,
      kind: "webhooks-on",
      edit: "Webhooks turned on",
      impact: "additive",
      authority: "same",
      message: () => "Webhooks were turned on.",
    },
    {
      at: "/services/webhooks",
      when: turnedOff,
      kind: "webhooks-off",
      edit: "Webhooks turned off",
      impact: "breaking",
      authority: "same",
      message: () => "Webhooks were turned off.",
    },
    {
      at: "/runtime/maxRunningTimeSec",
      when: ({ before, after }) => seconds(after) < seconds(before),
      kind: "running-time-lowered",
      edit: "`maxRunningTimeSec` lowered, or set for the first time",
      impact: "breaking",
      authority: "same",
      message: timeChanged,
    },
    {
      at: "/runtime/maxRunningTimeSec",
      when: ({ before, after }) => seconds(after) > seconds(before),
      kind: "running-time-raised",
      edit: "`maxRunningTimeSec` raised or removed",
      impact: "additive",
      authority: "same",
      message: timeChanged,
    },
    {
      at: "/runtime/*",
      kind: "runtime-changed",
      edit: "Handler, export, concurrency, instances or backlog changed",
      impact: "editorial",
      authority: "same",
    },
    {
      at: "/extensions/*/**",
      kind: "extension-changed",
      edit: "`extensions` changed, which can hold the listing and the price",
      impact: "editorial",
      authority: "same",
    },
  ],
  otherwise: { impact: "editorial", authority: "same" },
  respelling: "none",
};
