import { createHash, createPrivateKey, createPublicKey, sign } from "node:crypto";
import { sample } from "../../src/formats/treeship/sample.js";
import { patched, POLICY } from "./cards.js";

export const RECEIPT = "application/vnd.treeship.receipt.v1+json";
const sha256 = (data) => createHash("sha256").update(data).digest();

/** A fixed Ed25519 key, whose seed is the hash of its name. */
export function testKey(name, id = `key_${sha256(name).toString("hex", 0, 8)}`) {
  const pkcs8 = Buffer.concat([Buffer.from("302e020100300506032b657004220420", "hex"), sha256(name)]);
  const secret = createPrivateKey({ key: pkcs8, format: "der", type: "pkcs8" });
  return { id, secret, public: createPublicKey(secret).export({ format: "jwk" }).x };
}

export const own = testKey("own", sample.data.keyid);
export const other = testKey("other");
export const issuer = testKey("issuer");

/** The sample Treeship card, patched. */
export const bare = (patch) => patched(sample.data, patch);

const signedBytes = (type, bytes) =>
  Buffer.concat([Buffer.from(`DSSEv1 ${type.length} ${type} ${bytes.length} `), bytes]);
const hashOf = ({ payload, payloadType }) =>
  sha256(signedBytes(payloadType, Buffer.from(payload, "base64url"))).toString("hex");
export const idOf = (envelope) => `art_${hashOf(envelope).slice(0, 32)}`;

/** Signs any text or bytes. */
export const seal = (content, keys = [own], payloadType = RECEIPT) => ({
  payload: Buffer.from(content).toString("base64url"),
  payloadType,
  signatures: keys.map(({ id, secret }) => ({
    keyid: id,
    sig: sign(null, signedBytes(payloadType, Buffer.from(content)), secret).toString("base64url"),
  })),
});

const TIME = "2026-06-01T12:00:00Z";
export const statement = (kind, payload, timestamp = TIME) =>
  JSON.stringify({ type: "treeship/receipt/v1", timestamp, kind, payload });

/** The sample card, patched and signed on the given day of June. */
export const mint = (patch, { keys, day = 1 } = {}) =>
  seal(statement("agent_card.v1", bare(patch), `2026-06-${String(day).padStart(2, "0")}T12:00:00Z`), keys);

export const revocationOf = (envelope, key = own) =>
  seal(
    statement("agent_card_revocation.v1", {
      schema: "agent_card_revocation.v1",
      card: idOf(envelope),
      revoked_at: TIME,
    }),
    [key],
  );

export const certificate = (terms = {}, key = issuer) =>
  seal(
    statement("agent_cert.v1", {
      agent: sample.data.agent,
      subject_key_id: own.id,
      subject_public_key: own.public,
      issued_at: TIME,
      valid_until: "2027-06-01T12:00:00Z",
      ...terms,
    }),
    [key],
  );

export const record = (envelope, fields = {}) => ({
  artifact_id: idOf(envelope),
  digest: `sha256:${hashOf(envelope)}`,
  payload_type: envelope.payloadType,
  key_id: envelope.signatures[0].keyid,
  envelope,
  ...fields,
});

export const bundle = (...artifacts) => ({
  version: "treeship-export/v1",
  bundle: seal(
    JSON.stringify({ type: "treeship/bundle/v1", artifacts: artifacts.map((item) => ({ id: idOf(item) })) }),
    [own],
    "application/vnd.treeship.bundle.v1+json",
  ),
  artifacts,
});

const presented = (envelope) => ({ artifact_id: idOf(envelope), envelope_json: JSON.stringify(envelope) });
export const presentation = (card, { certs = [], revocations = [] } = {}) => ({
  type: "treeship/presentation/v1",
  agent: sample.data.agent,
  card: presented(card),
  certs: certs.map(presented),
  revocations: revocations.map(presented),
});

/** The files of a policy that trusts each `[key, kind]`. */
export const trust = (...roots) => ({
  [POLICY]: "trust: roots.json\n",
  "roots.json": {
    version: 1,
    roots: roots.map(([key, kind]) => ({ key_id: key.id, public_key: `ed25519:${key.public}`, kind })),
  },
});
