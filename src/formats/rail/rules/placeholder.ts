import type { CardRule } from "../../../model/rule.js";
import { fieldName, quote } from "../../../text/words.js";
import { member, type Json } from "../../../model/json.js";
import { isPlaceholder } from "../../../text/prose/placeholder.js";

const FIELDS = `rail agent function job trigger data_scope tool_scope/read tool_scope/propose tool_scope/execute
  output_contract gate limits ledger evaluation main_metric owner kill_switch never where_it_runs x_requester x_approver`
  .split(/\s+/)
  .map((field) => ({ pointer: `/${field}`, keys: field.split("/") }));

export const placeholder: CardRule = {
  id: "rail/placeholder",
  severity: "error",
  summary: "No field is a placeholder such as `TBD`, `TODO` or `<fill in>`.",
  why: "A placeholder satisfies the schema and answers nothing.",
  examples: { bad: { card: { "/evaluation": "TBD" } }, good: { card: {} } },
  *checkCard({ data }) {
    for (const { pointer, keys } of FIELDS) {
      const value = keys.reduce<Json | undefined>(member, data);
      if (isPlaceholder(value))
        yield {
          pointer,
          message: `${fieldName(pointer)} is only a placeholder: ${quote(value)}.`,
          help: "Replace it with the real answer.",
        };
    }
  },
};
