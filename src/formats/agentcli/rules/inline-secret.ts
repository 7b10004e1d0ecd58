import type { CardRule } from "../../../model/rule.js";
import { secretIn } from "../../../text/secrets.js";
import { fieldName } from "../../../text/words.js";
import { credentialTexts, SECRET_NAME, textsAt } from "../credentials.js";
import { manifestOf } from "../manifest.js";
import { isFilled } from "../providers/checks.js";

const ledger = (auth: Record<string, Record<string, string>>) => ({
  "/identity_profiles": [{ id: "ledger", provider: "env-bearer", auth }],
});

export const inlineSecret: CardRule = {
  id: "agentcli/inline-secret",
  severity: "warning",
  summary: "A manifest says where a secret is kept, and does not hold it.",
  why: "Everyone who can read the repository or its history can read the manifest.",
  examples: {
    bad: { card: ledger({ inputs: { token: "k3v9-plum-orchard" } }) },
    good: { card: ledger({ provider_config: { token_env: "LEDGER_TOKEN" } }) },
  },
  *checkCard({ data }) {
    const manifest = manifestOf(data);
    for (const texts of [credentialTexts(manifest), textsAt(manifest.tasks, ["/shell/env"])])
      for (const { text, pointer, key, holder } of texts) {
        const isSecret = SECRET_NAME.test(key) || (key === "literal" && holder === "value_from");
        // A reference to a variable is no secret, and `card/secret` already reports a token of a known shape.
        if (isSecret && isFilled(text) && !/^\$\{?\w+\}?$/.test(text) && !secretIn(text))
          yield {
            pointer,
            onKey: true,
            message: `${fieldName(pointer)} holds a secret in plain text.`,
            help: "Revoke it, and have the runtime read the new one from a variable or a file.",
          };
      }
  },
};
