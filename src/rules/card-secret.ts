import { MAY_HOLD_SECRET, secretIn } from "../text/secrets.js";
import { fieldName } from "../text/words.js";
import { textsMatching } from "./texts.js";
import type { GeneralRule } from "./hooks.js";

export const cardSecret: GeneralRule = {
  id: "card/secret",
  severity: "error",
  summary: "A card holds no credential.",
  why: "Cards are published, logged and shown to models. The report never repeats the credential.",
  examples: {
    bad: {
      card: { "/ledger": ["Written to postgres://agent", "Zq81-kd0Lw@db.example.com."].join(":") },
      note: "The branch adds a card whose `ledger` holds a database URL with its password.",
    },
    good: { card: { "/ledger": "Written to the database that LEDGER_URL names." } },
  },
  neverExplained: true,
  *checkCard({ data, plainText }) {
    if (plainText) return;
    for (const { pointer, text, onKey } of textsMatching(data, MAY_HOLD_SECRET)) {
      const kind = secretIn(text);
      if (kind)
        yield {
          pointer,
          onKey,
          message: `${fieldName(pointer)} holds what looks like ${kind}.`,
          help: "Revoke it, since git keeps it for good. Then name the place where the secret is stored, not its value.",
        };
    }
  },
};
