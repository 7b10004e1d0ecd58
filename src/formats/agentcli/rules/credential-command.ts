import type { CardRule } from "../../../model/rule.js";
import { fieldName } from "../../../text/words.js";
import { credentialTexts } from "../credentials.js";
import { manifestOf } from "../manifest.js";

const tokenFrom = (value_from: Record<string, string>) => ({
  "/identity_profiles": [{ id: "ledger", provider: "file-bearer", auth: { inputs: { token_file: { value_from } } } }],
});

export const credentialCommand: CardRule = {
  id: "agentcli/credential-command",
  severity: "warning",
  summary: "Credentials come from a variable or a file, not from a command.",
  why: "The command is code that the runtime runs on the task's behalf, in a place where reviewers do not look for code.",
  examples: {
    bad: { card: tokenFrom({ command: "bin/find-token" }) },
    good: { card: tokenFrom({ env: "LEDGER_TOKEN_FILE" }) },
  },
  *checkCard({ data }) {
    for (const { pointer, key } of credentialTexts(manifestOf(data)))
      if (key === "command" || key === "key_command")
        yield {
          pointer,
          onKey: true,
          message: `${fieldName(pointer)} runs a command to get a credential.`,
          help: "Read it from a variable or a file instead.",
        };
  },
};
