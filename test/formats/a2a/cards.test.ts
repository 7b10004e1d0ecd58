import { expect, test } from "vitest";
import { a2a01, a2a02, a2a03, a2a10 } from "../../../scripts/rich-cards.js";
import { generationOf } from "../../../src/formats/a2a/generation.js";
import { sample } from "../../../src/formats/a2a/sample.js";
import { unknownValue } from "../../../src/model/unknown.js";
import { patched } from "../../support/cards.js";
import { rulesOf, validateFiles } from "../../support/judge.js";

const card = sample.data;
const findingsOf = async (data) => (await validateFiles({ "card.json": data })).findings;

test.each([
  ["0.1", a2a01],
  ["0.2", a2a02],
  ["0.3", a2a03],
  ["1.0", a2a10],
])("a full %s card is sound", async (generation, data) =>
  expect([generationOf(data), await findingsOf(data)]).toEqual([generation, []]),
);

test.each([
  [{ url: "u", protocolVersion: "0.2.9", supportedInterfaces: [] }, "0.2"],
  [{ url: "u", protocolVersion: "0.1.0" }, "0.2"],
  [{ url: "u", protocolVersion: "0.4" }, "0.3"],
  [{ url: "u", protocolVersion: "1.0", supportedInterfaces: [] }, "1.0"],
  [{ protocolVersion: "0.3.0", supportedInterfaces: [] }, "1.0"],
  [{ url: "u", protocolVersion: "1.0" }, "1.0"],
  [{ url: "u", authentication: {}, securitySchemes: {} }, "0.2"],
  [{ url: "u" }, "0.2"],
])("%j is of generation %s", (data, generation) => expect(generationOf(data)).toBe(generation));

test.each([
  ["a JSON Schema of a card", { type: "object", properties: card }],
  ["a wrapper", { agentCard: card }],
  ["a site manifest", { schema_version: "1", name: "Site", skills: ["a"], capabilities: ["b"] }],
  ["a profile", { name: "Someone", skills: ["Go"] }],
  ["a broken template", "kind: ConfigMap\ndata:\n  card: |\n    skills: {{ x }\n    capabilities: {}\n{{- end }}\n"],
])("%s is no card", async (_name, content) => {
  expect(await validateFiles({ "other.yaml": content })).toMatchObject({ cards: [], findings: [] });
});

test("a card cannot slip out by being unparseable", async () => {
  expect(rulesOf(await validateFiles({ "x.json": JSON.stringify(card).slice(0, -1) }))).toEqual(["error file/syntax"]);
});

const SCHEME = "/securitySchemes/bearer";
const renamed = (from, to, data = card) => ({ [`/${from}`]: undefined, [`/${to}`]: data[from] });

test.each(
  [
    [card, renamed("skills", "skils"), "error card/schema /skils", /mean `skills`/],
    [
      card,
      renamed("defaultInputModes", "default_input_modes"),
      "error card/schema /default_input_modes",
      /`defaultInputModes`/,
    ],
    [card, { [`${SCHEME}/type`]: "htp" }, `error card/schema ${SCHEME}/type`, /mean `http`/],
    [
      card,
      { [SCHEME]: { type: "apiKey", name: "k" } },
      `error card/schema ${SCHEME}/in`,
      /`type` is `apiKey`.*`header`/,
    ],
    [
      card,
      { "/protocolVersion": "0.2.6", [SCHEME]: { type: "mutualTLS" } },
      `error card/schema ${SCHEME}/type`,
      /cannot be/,
    ],
    [card, { "/securitySchemes": [] }, "error card/schema /securitySchemes", /must be an object/],
    [a2a01, { "/authentication": {} }, "error card/schema /authentication/schemes", /Bearer/],
    [
      a2a10,
      renamed("supportedInterfaces", "supportedInterface", a2a10),
      "error card/schema /supportedInterface",
      /mean/,
    ],
    [a2a10, { [SCHEME]: { type: "http", scheme: "bearer" } }, `error card/schema ${SCHEME}`, /replaces `type`/],
    [a2a10, { [`${SCHEME}/mtlsSecurityScheme`]: {} }, `error card/schema ${SCHEME}`, /exclude each other/],
    [a2a10, { "/skills/0/tags": [] }, "error card/schema /skills/0/tags", /empty/],
    [a2a10, { "/description": "" }, "error card/schema /description", /empty/],
    [card, { "/skills/1/id": "track" }, "error a2a/duplicate-skill /skills/1/id", /skills\[0\]/],
    [card, { "/security": [{ baerer: [] }] }, "error a2a/undeclared-scheme /security/0/baerer", /mean `bearer`/],
    [card, { "/security": [{ constructor: [] }] }, "error a2a/undeclared-scheme /security/0/constructor", /Declare/],
    [card, { "/skills/0/security": [{ sso: [] }] }, "error a2a/undeclared-scheme /skills/0/security/0/sso", /sso/],
    [
      a2a10,
      { "/securitySchemes/key": undefined },
      "error a2a/undeclared-scheme /securityRequirements/1/schemes/key",
      /key/,
    ],
    [
      card,
      renamed("securitySchemes", "securitySchemas"),
      "error a2a/misspelt-key /securitySchemas",
      /`securitySchemes`/,
    ],
    [card, renamed("securitySchemes", "security_schemes"), "warning a2a/misspelt-key /security_schemes", /snake_case/],
    [card, { "/skills/0/input_modes": [] }, "warning a2a/misspelt-key /skills/0/input_modes", /`inputModes`/],
    [card, renamed("security", "securty"), "warning a2a/misspelt-key /securty", /mean `security`/],
    [card, { "/url": "http://orders.example.com" }, "warning a2a/endpoint /url", /https:\/\/orders/],
    [card, { "/url": "http://localhost:8080" }, "notice a2a/endpoint /url", /local address/],
    [card, { "/url": "orders.example.com:443" }, "warning a2a/endpoint /url", /gRPC/],
    [a2a10, { "/supportedInterfaces/0/url": "/a2a" }, "warning a2a/endpoint /supportedInterfaces/0/url", /absolute/],
    [
      card,
      { "/defaultInputModes": ["text"], "/skills/0/outputModes": ["json"] },
      "notice a2a/media-type /defaultInputModes/0",
      /`text\/plain` for `text` and `application\/json` for `json`, here and in 1 other/,
    ],
    [
      card,
      { "/url": "https://[::1]/", "/additionalInterfaces": [{ url: "127.0.0.2:1", transport: "GRPC" }] },
      "notice a2a/endpoint /url",
      /127.0.0.2/,
    ],
    [card, { "/url": "http://localhost.example.com" }, "warning a2a/endpoint /url", /HTTPS/],
    [card, { "/url": "https://0.0.0.0:8443" }, "warning a2a/endpoint /url", /listens/],
    [card, { "/url": "[::]:50051", "/preferredTransport": "GRPC" }, "warning a2a/endpoint /url", /listens/],
    [card, { "/url": "ask the team" }, "warning a2a/endpoint /url", /absolute/],
    [
      card,
      { "/provider": { organization: "o", url: "example.com" } },
      "warning a2a/url-field /provider/url",
      /absolute/,
    ],
    [
      card,
      { [SCHEME]: { type: "openIdConnect", openIdConnectUrl: "to do" } },
      `warning a2a/url-field ${SCHEME}/openIdConnectUrl`,
      /to do/,
    ],
    [card, { "/preferredTransport": "JSON-RPC 2.0" }, "warning a2a/near-miss /preferredTransport", /`JSONRPC`/],
    [card, { "/preferredTransport": "rest" }, "warning a2a/near-miss /preferredTransport", /`HTTP\+JSON`/],
    [card, { [`${SCHEME}/scheme`]: "baerer" }, `warning a2a/near-miss ${SCHEME}/scheme`, /`bearer`/],
    [card, { "/skills/0/inputModes": ["text/plan"] }, "warning a2a/near-miss /skills/0/inputModes/0", /`text\/plain`/],
    [
      a2a10,
      { "/supportedInterfaces/0/protocolVersion": "v1" },
      "warning a2a/near-miss /supportedInterfaces/0/protocolVersion",
      /`1.0`/,
    ],
    [
      card,
      { "/capabilities/extendedAgentCard": true },
      "warning a2a/ignored-field /capabilities/extendedAgentCard",
      /0.3/,
    ],
    [card, { "/pushNotifications": true }, "warning a2a/ignored-field /pushNotifications", /into `capabilities`/],
    [a2a10, { "/preferredTransport": "OTHER" }, "warning a2a/ignored-field /preferredTransport", /first/],
    [a2a10, { "/protocolVersion": "1.0" }, "notice a2a/ignored-field /protocolVersion", /Remove/],
    [a2a10, { "/url": card.url }, "warning a2a/hybrid /securityRequirements", /no credentials/],
    [
      card,
      { "/security": [], "/supportedInterfaces": [{ transport: "GRPC" }] },
      "warning a2a/hybrid /supportedInterfaces/0/url",
      /1.0/,
    ],
    [a2a10, { "/name": null }, "error card/schema /name", /null/],
    [a2a10, { "/security": [{ key: [] }] }, "warning a2a/ignored-security /security", /ignore/],
    [
      a2a10,
      { "/securityRequirements": [{ key: [] }] },
      "warning a2a/ignored-security /securityRequirements/0",
      /`schemes`/,
    ],
    [
      card,
      renamed("security", "securityRequirements"),
      "warning a2a/ignored-security /securityRequirements",
      /before A2A 1.0/,
    ],
  ].map(([data, patch, finding, says]) => [finding, data, patch, says]),
)("one mistake gives one finding: %s", async (finding, data, patch, says) => {
  const findings = await findingsOf(patched(data, patch));
  expect(findings.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`)).toEqual([finding]);
  expect(`${findings[0].message} ${findings[0].help}`).toMatch(says);
});

test.each([
  { "/url": "orders.example.com:443", "/preferredTransport": "GRPC" },
  { "/defaultInputModes": ["*/*", "text/plain; charset=utf-8", "application/vnd.api+json"] },
  { "/llm_provider": "local", "/tags": [], "/x_security": 1, "/capabilities/tools": true },
  { "/security": [{}, { bearer: [] }] },
  { "/url": `http://${unknownValue("host")}:${unknownValue("port")}/`, "/iconUrl": unknownValue("icon") },
  { "/url": "${AGENT_URL}", "/documentationUrl": "{{ docs }}" },
  {
    "/defaultInputModes": ["application/jsonl", "application/bson", "text/x-markdown"],
    "/iconUrl": "data:image/png;base64,AA",
  },
])("%j is sound", async (patch) => expect(await findingsOf(patched(card, patch))).toEqual([]));

test.each([
  { "/provider": null, "/iconUrl": null, "/url": null, "/capabilities/streaming": null, "/skills/0/examples": null },
  { "/supportedInterfaces/0/tenant": null, [`${SCHEME}/mtlsSecurityScheme`]: null },
  { "/supportedInterfaces/0/protocolBinding": "tRPC", "/supportedInterfaces/1/protocolVersion": "0.3.0" },
  { "/capabilities/stateTransitionHistory": false, "/extensions": { ours: true } },
  { "/url": card.url, "/preferredTransport": "JSONRPC", "/security": card.security },
])("%j is sound in 1.0", async (patch) => expect(await findingsOf(patched(a2a10, patch))).toEqual([]));

test("another tool's `*.card.json` is left alone", async () =>
  expect(await validateFiles({ "welcome.card.json": { type: "AdaptiveCard", body: [] } })).toMatchObject({
    findings: [],
  }));
