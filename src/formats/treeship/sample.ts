import type { JsonObject } from "../../model/json.js";
import type { Example } from "../../model/rule.js";
import { BUNDLE } from "./containers.js";
import { CARD_KIND, RECEIPT_TYPE } from "./envelope.js";

const KEY_ID = "key_5a3c7e91b2d40f68";

export const sample = {
  path: "cards/release-bot.json",
  data: {
    schema: CARD_KIND,
    agent: "agent://release-bot",
    keyid: KEY_ID,
    version: "1.0.0",
    owner: "org://example",
    capabilities: { tools: ["repo.read", "release.draft"], models: ["small-model"] },
    constraints: { data_access: "public repositories", requires_human_approval: true },
  },
};

// The signatures below were made with the key `own` of test/support/treeship.ts, which protects nothing.

export const receipt = (kind: string, payload: JsonObject, sig: string, timestamp = "2026-06-01T12:00:00Z") => ({
  payload: Buffer.from(JSON.stringify({ type: "treeship/receipt/v1", timestamp, kind, payload })).toString("base64url"),
  payloadType: RECEIPT_TYPE,
  signatures: [{ keyid: KEY_ID, sig }],
});

export const SIGNED_ID = "art_fcdbdd847c88e0dd25afcfb521236447";
export const SIGNATURE = "5B_52Jqx_iNbg4Kmq_qQw7UVfB6r4BJ-qot6XzcER6L7gBkrb97Xl_2C634HPid3Wunurv8XICVQq3AQk9WvBg";
export const signedSample = receipt(CARD_KIND, sample.data, SIGNATURE);

export const revocation = receipt(
  "agent_card_revocation.v1",
  { schema: "agent_card_revocation.v1", card: SIGNED_ID, revoked_at: "2026-06-01T12:00:00Z" },
  "y0kr1tXaJD-phyIqY_sjV2dieu926ka8P_SPTIo2w88TpOeQrDdzeIluM4n4Fb6FwiqnClsbjt1oDHLOS8qGBw",
);

export const BUNDLE_SIGNATURE =
  "dvzHxxv8gXNQanOz0KfU2iuHVM32-auvPThH6JFC9KPzOHYt1dx2P38M89PnDeK5myq5UFQXEqxSx_ZhXvAUDw";
const INDEX = { type: "treeship/bundle/v1", artifacts: [{ id: SIGNED_ID }] };

export const bundleOfSample = (sig: string) => ({
  version: BUNDLE,
  bundle: {
    payload: Buffer.from(JSON.stringify(INDEX)).toString("base64url"),
    payloadType: "application/vnd.treeship.bundle.v1+json",
    signatures: [{ keyid: KEY_ID, sig }],
  },
  artifacts: [signedSample],
});

/** A policy that trusts the sample's key as a root of this kind. */
export const trusting = (kind: string): JsonObject => ({
  ".github/cardwarden.yml": "trust: roots.json\n",
  "roots.json": {
    version: 1,
    roots: [{ key_id: KEY_ID, public_key: "IWvm9iZ_JNJn0D_gLdnnYDnFkZZ8ACKx3b3t53JpNg0", kind }],
  },
});

/** An example in which the branch adds one signed file. The docs print the note in place of its base64. */
export const adding = (content: JsonObject, note: string, baseFiles?: JsonObject): Example => ({
  files: { [sample.path]: content },
  baseFiles,
  note,
});
