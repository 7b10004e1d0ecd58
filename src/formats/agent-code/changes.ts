import { keyed } from "../../changes/view.js";
import type { ChangeRow, ChangeTable } from "../../model/change-table.js";
import { LISTS, type ListName } from "./items.js";

const EDITS: Record<ListName, string> = {
  tools: "A tool, or a name in a server's filter, is added, removed or defined differently",
  servers: "A tool server is added, removed or given other arguments",
  agents: "A sub-agent, a hand-off or an agent used as a tool is added, removed or defined differently",
  commands: "Code execution is switched on, off or set up differently",
  gates: "Human confirmation is switched on, off or made to depend on an expression",
  guards: "A guardrail, a vetoing callback or a blocked name is added, removed or defined differently",
};

const listRows = Object.entries(LISTS).map(([list, holds]): ChangeRow => ({
  at: `/${list}/*`,
  holds,
  edit: EDITS[list as ListName],
  impact: "additive",
  authority: "varies",
}));

const harmless = (at: string, kind: ChangeRow["kind"], edit: string): ChangeRow => ({
  at,
  kind,
  edit,
  impact: "editorial",
  authority: "same",
});

export const changes: ChangeTable = {
  view: (data) => ({
    ...data,
    // Entries of one name are told apart by their whole content, so that their order means nothing.
    ...Object.fromEntries(
      Object.keys(LISTS).map((list) => [list, keyed(data[list] ?? [], `/${list}`, (item) => item)]),
    ),
  }),
  rows: [
    ...listRows,
    harmless("/name", "name-changed", "The agent is renamed"),
    harmless("/framework", "runtime-changed", "The agent moves to another framework, with the same tools"),
    harmless("/model", "model-changed", "The model changes"),
    {
      ...harmless("/instructions", "instructions-changed", "The prompt is reworded"),
      message: () => "The prompt was edited.",
    },
  ],
  otherwise: { impact: "additive", authority: "unknown" },
  respelling: "none",
};
