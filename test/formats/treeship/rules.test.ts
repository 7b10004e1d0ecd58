import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { verifiesStrictly } from "../../../src/formats/treeship/ed25519.js";
import { judge, rulesOf, validateFiles } from "../../support/judge.js";
import * as kit from "../../support/treeship.js";

const { bare, bundle, certificate, idOf, issuer, mint, other, own, presentation, record } = kit;
const { RECEIPT, revocationOf, seal, statement, trust } = kit;

const card = mint();
const text = statement("agent_card.v1", bare());
const trusted = trust([own, "agent_cert"], [other, "agent_cert"], [issuer, "cert_issuer"]);
const withSig = (envelope, edit) => ({
  ...envelope,
  signatures: envelope.signatures.map((signature) => ({ ...signature, sig: edit(signature.sig) })),
});
const spoilt = (envelope) => withSig(envelope, (sig) => (sig[0] === "A" ? "B" : "A") + sig.slice(1));
const adding = (content, base = {}) => judge({ base, head: { "a.json": content } });
const placesOf = ({ findings }) => findings.map(({ rule, pointer }) => `${rule} ${pointer}`);

describe("recognising", () => {
  const action = seal('{"type":"treeship/action/v1"}', [own], "application/vnd.treeship.action.v1+json");
  test.each([
    ["a bare card", bare(), 1],
    ["an envelope", card, 1],
    ["a stored record", record(card), 1],
    ["a bundle", bundle(card, action, mint({ "/agent": "agent://b" })), 2],
    ["a presentation", presentation(card, { certs: [certificate()] }), 1],
    ["text that looks like a key", mint({ "/note": 'say \\"a": "b\\' }), 1],
    ["text beyond ASCII", record(mint({ "/owner": "org://größe" })), 1],
    ["an action", record(action), 0],
    ["a certificate", certificate(), 0],
    ["a revocation", revocationOf(card), 0],
    ["another tool's envelope", seal("not JSON", [own], "application/vnd.in-toto+json"), 0],
    ["a revocation's terms", { schema: "agent_card_revocation.v1", keyid: own.id, card: "x" }, 0],
    [
      "a schema of cards",
      { type: "object", properties: { schema: { const: "agent_card.v1" }, agent: {}, keyid: {} } },
      0,
    ],
    ["a broken file that embeds card keys", '{"data": {"schema": "agent_card.v1", "agent": "a"},,}', 0],
  ])("%s", async (_name, content, count) => {
    const { cards, findings } = await validateFiles({ "a.json": content });
    expect([cards.length, findings]).toEqual([count, []]);
  });

  test.each([
    ["no schema", bare({ "/schema": undefined }), "card/schema /schema"],
    ["another generation", bare({ "/schema": "agent_card.v2" }), "card/schema /schema"],
    ["a misspelt key", bare({ "/keyid": undefined, "/key_id": "k" }), "card/schema /key_id"],
    ["a signed card off its schema", mint({ "/version": 2 }), "card/schema /version"],
    ...[bare(), card, record(card), bundle(card), presentation(card)].map((content) => [
      "a file cut short",
      JSON.stringify(content).slice(0, -40),
      "file/syntax ",
    ]),
  ])("%s is refused", async (_name, content, place) => expect(placesOf(await adding(content))).toEqual([place]));
});

describe("treeship/envelope", () => {
  const SIG = "/signatures/0/sig";
  test.each([
    ["a padded payload", { ...card, payload: `${card.payload}=` }, "/payload"],
    ["a wrapped payload", { ...card, payload: card.payload.replace(/.{64}/g, "$&\n") }, "/payload"],
    ["no payload", { ...card, payload: undefined }, "/payload"],
    ["no payloadType", { ...card, payloadType: undefined }, "/payloadType"],
    ["a payloadType in capitals", { ...card, payloadType: RECEIPT.toUpperCase() }, "/payloadType"],
    ["a payload that is not JSON", seal(text.slice(1)), "/payload"],
    ["a payload that is not UTF-8", seal(Buffer.from(text.replace("example", "é"), "latin1")), "/payload"],
    ["a key twice", seal(text.replace('"tools":', '"tools":["*"],"tool\\u0073":')), "/payload"],
    ["a second kind that hides the first", seal(text.replace(/}$/, ',"kind":"note.v1"}')), "/payload"],
    ["deep nesting", seal(text.replace('"1.0.0"', "[".repeat(1e5) + "]".repeat(1e5))), "/payload"],
    ["a lone surrogate", seal(text.replace("example", "\\ud800")), "/payload"],
    ["no card in the statement", seal(statement("agent_card.v1", [])), "/payload"],
    ["no signature", { ...card, signatures: [] }, "/signatures"],
    ["too many signatures", { ...card, signatures: Array(33).fill(card.signatures[0]) }, "/signatures"],
    ["a padded signature", withSig(card, (sig) => `${sig}==`), SIG],
    ["the other alphabet", withSig(card, (sig) => `+${sig.slice(1)}`), SIG],
    ["spare bits", withSig(card, (sig) => `${sig.slice(0, -1)}B`), SIG],
    ["a short signature", withSig(card, (sig) => sig.slice(4)), SIG],
    ["in a bundle", bundle(seal("{")), "/artifacts/0/payload"],
    ["in a presentation", { ...presentation(card), card: { envelope_json: "{" } }, "/card/envelope_json"],
    ["a certificate presented as the card", presentation(certificate()), "/card/envelope_json"],
  ])("%s", async (_name, content, pointer) => {
    for (const base of [{}, trusted])
      expect(placesOf(await adding(content, base))).toEqual([`treeship/envelope ${pointer}`]);
  });
});

describe("ids and labels", () => {
  const edited = { ...record(card), envelope: { ...card, payload: mint({ "/owner": "x" }).payload } };
  test.each([
    ["a wrong id", record(card, { artifact_id: "art_0" }), "treeship/id /artifact_id"],
    ["no id", record(card, { artifact_id: undefined }), "treeship/id /artifact_id"],
    ["an edited payload", edited, "treeship/id /artifact_id"],
    [
      "a presented id",
      { ...presentation(card), card: { ...presentation(card).card, artifact_id: "art_0" } },
      "treeship/id /card/artifact_id",
    ],
    ["a digest", record(card, { digest: "sha256:0" }), "treeship/label /digest"],
    ["a key", record(card, { key_id: other.id }), "treeship/label /key_id"],
    ["a presented agent", { ...presentation(card), agent: "agent://b" }, "treeship/label /agent"],
    [
      "a card slipped into a bundle",
      { ...bundle(mint({}, { day: 2 })), artifacts: [card] },
      "treeship/label /artifacts/0/payload",
    ],
  ])("%s", async (_name, content, place) => expect(placesOf(await adding(content))).toEqual([place]));

  test("with trust roots, an edited payload is still one finding", async () =>
    expect(rulesOf(await adding(edited, trusted))).toEqual(["error treeship/signature"]));

  test("a record is stored under its own id", async () => {
    expect(rulesOf(await validateFiles({ [`${idOf(card)}.json`]: record(card) }))).toEqual([]);
    expect(rulesOf(await validateFiles({ [`art_${"0".repeat(32)}.json`]: record(card) }))).toEqual([
      "error treeship/id",
    ]);
  });
});

describe("trust", () => {
  const [SIGNATURE, BOUND] = [["error treeship/signature"], ["error treeship/key-bound"]];
  const issuerOnly = trust([issuer, "cert_issuer"]);
  const BUNDLE = ["error treeship/bundle-signature"];
  const resealed = ({ payload, payloadType }, keys) => seal(Buffer.from(payload, "base64url"), keys, payloadType);
  const twoCards = bundle(card, mint({ "/agent": "agent://b" }));
  const bundledBy = (...keys) => ({ ...twoCards, bundle: resealed(twoCards.bundle, keys) });
  const certified = (...args) => presentation(card, { certs: [certificate(...args)] });
  test.each([
    ["key-bound", card, trusted, []],
    ["co-signed", mint({}, { keys: [own, other] }), trusted, []],
    ["its own key signs second", mint({}, { keys: [other, own] }), trusted, BOUND],
    ["a bundle", twoCards, trusted, []],
    ["a bundle's spoilt signature", { ...twoCards, bundle: spoilt(twoCards.bundle) }, trusted, BUNDLE],
    ["a bundle with no signature", { ...twoCards, bundle: { ...twoCards.bundle, signatures: [] } }, trusted, BUNDLE],
    ["a bundle from a stranger", bundledBy(other), trust([own, "agent_cert"]), BUNDLE],
    ["a bundle co-signed by a stranger", bundledBy(other, own), trust([own, "agent_cert"]), []],
    ["a certificate with no start", certified({ issued_at: undefined }), issuerOnly, BOUND],
    [
      "a certificate whose issuer signs second",
      presentation(card, { certs: [resealed(certificate(), [other, issuer])] }),
      issuerOnly,
      SIGNATURE,
    ],
    ["one key under two kinds", card, trust([own, "ship"], [own, "agent_cert"]), []],
    ["a spoilt signature", spoilt(card), trusted, SIGNATURE],
    ["an unknown key", card, issuerOnly, SIGNATURE],
    ["an unknown co-signer", mint({}, { keys: [own, other] }), trust([own, "agent_cert"]), SIGNATURE],
    ["a borrowed label", mint({}, { keys: [{ ...other, id: own.id }] }), trusted, SIGNATURE],
    ["another trusted signer", mint({}, { keys: [other] }), trusted, BOUND],
    ["a root of another kind", card, trust([own, "revoker"]), BOUND],
    ["a label shared with a pinned key", card, trust([own, "ship"], [{ ...other, id: own.id }, "agent_cert"]), BOUND],
    ["a bare card", bare(), trusted, BOUND],
    ["a signed card's bare source", bare(), { ...trusted, "b.json": card }, []],
    ["a bare draft", bare({ "/version": "1.1.0" }), { ...trusted, "b.json": card }, ["warning treeship/key-bound"]],
    ["a certificate", certified(), issuerOnly, []],
    [
      "a renewed certificate",
      presentation(card, { certs: [certificate({ valid_until: "2026-07-01" }), certificate()] }),
      issuerOnly,
      [],
    ],
    ["an expired certificate", certified({ valid_until: "2026-12-31T00:00:00Z" }), issuerOnly, BOUND],
    ["a future certificate", certified({ issued_at: "2027-02-01T00:00:00Z" }), issuerOnly, BOUND],
    ["an undated certificate", certified({ valid_until: null }), issuerOnly, BOUND],
    ["another agent's certificate", certified({ agent: "agent://b" }), issuerOnly, BOUND],
    ["another key's certificate", certified({ subject_public_key: other.public }), issuerOnly, SIGNATURE],
    ["a certificate from a root that may not issue", certified(), trust([issuer, "ship"]), SIGNATURE],
    ["a spoilt certificate", presentation(card, { certs: [spoilt(certificate())] }), issuerOnly, SIGNATURE],
    [
      "a certificate outside a presentation",
      { ...bundle(card, certificate()), bundle: resealed(bundle(card, certificate()).bundle, [issuer]) },
      issuerOnly,
      SIGNATURE,
    ],
  ])("%s", async (_name, content, base, rules) => expect(rulesOf(await adding(content, base))).toEqual(rules));

  test("a bundle's signature spoilt in place is the branch's fault", async () => {
    const report = await adding({ ...twoCards, bundle: spoilt(twoCards.bundle) }, { ...trusted, "a.json": twoCards });
    expect(rulesOf(report)).toEqual(BUNDLE);
  });

  test("a branch cannot bring its own roots", async () => {
    const report = await judge({ base: issuerOnly, head: { ...trusted, "a.json": card } });
    expect(rulesOf(report)).toContain(SIGNATURE[0]);
  });

  test("a signature spoilt in place is the branch's fault", async () =>
    expect(rulesOf(await adding(spoilt(card), { ...trusted, "a.json": card }))).toEqual(SIGNATURE));

  test("what cannot be verified is listed as skipped", async () => {
    const { findings, skipped } = await adding(mint({ "/attestations": [{ by: "org://auditors" }] }));
    expect([findings, skipped.map(({ rule }) => rule)]).toEqual([[], ["treeship/attestation", "treeship/signature"]]);
  });

  describe("points of small order", () => {
    const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
    const number = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString("hex")}`);
    const bytes = (value) => Buffer.from(value.toString(16).padStart(64, "0"), "hex").reverse();
    const sha512 = (...parts) => createHash("sha512").update(Buffer.concat(parts)).digest();
    const [neutral, message] = [bytes(1n), Buffer.from("any message")];

    test("a key under which everything verifies is refused", () => {
      const basePoint = Buffer.from(`58${"66".repeat(31)}`, "hex");
      expect(verifiesStrictly(message, Buffer.concat([basePoint, bytes(1n)]), neutral)).toBe(false);
    });

    test("a true signature with the neutral point as R is refused", () => {
      const key = Buffer.from(own.public, "base64url");
      const seed = Buffer.from(own.secret.export({ format: "jwk" }).d, "base64url");
      const scalar = (number(sha512(seed).subarray(0, 32)) & (2n ** 254n - 8n)) | (2n ** 254n);
      const s = (number(sha512(neutral, key, message)) * scalar) % ORDER;
      expect(verifiesStrictly(message, Buffer.concat([neutral, bytes(s)]), key)).toBe(false);
    });
  });
});

describe("revocations", () => {
  const base = { ...trust([own, "agent_cert"], [other, "ship"], [issuer, "revoker"]), "card.json": card };
  const REVOKED = ["warning treeship/revoked"];
  test.each([
    ["by the card's key", revocationOf(card), REVOKED],
    ["by a revoker", record(revocationOf(card, issuer)), REVOKED],
    ["by a ship root", revocationOf(card, other), []],
    ["under a borrowed label", revocationOf(card, { ...other, id: own.id }), []],
    ["with a spoilt signature", spoilt(revocationOf(card)), []],
    ["of another card", revocationOf(mint({}, { day: 2 })), []],
    ["with a successor", bundle(revocationOf(card), mint({ "/version": "1.0.1", "/supersedes": idOf(card) })), []],
  ])("%s", async (_name, content, rules) => expect(rulesOf(await adding(content, base))).toEqual(rules));

  test("presenting a revoked card fails", async () => {
    const report = await adding(presentation(card, { revocations: [revocationOf(card)] }), trusted);
    expect(rulesOf(report)).toEqual(["error treeship/revoked"]);
  });

  test.each([
    ["deleting", { "r.json": null }, 1],
    ["spoiling", { "r.json": spoilt(revocationOf(card)) }, 1],
    ["moving into a record", { "r.json": null, "s.json": record(revocationOf(card)) }, 0],
  ])("approvals needed for %s one", async (_name, head, required) => {
    const report = await judge({ base: { ...base, "r.json": revocationOf(card) }, head });
    expect(report.approval.required).toBe(required);
  });
});

test.each([
  ["/supercedes", "x", "ignored-field"],
  ["/constraints/requires_human_approval", "true", "ignored-field"],
  ["/capabilities/can_delegat", true, "ignored-field"],
  ["/capabilities/max_subagents", "2", "ignored-field"],
  ["/capabilities/tools/0", { name: "a" }, "ignored-field"],
  ["/capability_provenance/a/grade", "guessed", "ignored-field"],
  ["/status", "revoked", "ignored-field"],
  ["/capabilities/tools/0", "file.?", "tool-glob"],
  ["/capabilities/tools/0", "file.**", "tool-glob"],
  ["/capabilities/tools/0", "Bash(git:*)", undefined],
  ["/capabilities/network", true, undefined],
])("%s set to %j gives %s", async (pointer, value, rule) =>
  expect(placesOf(await adding(bare({ [pointer]: value })))).toEqual(rule ? [`treeship/${rule} ${pointer}`] : []),
);
