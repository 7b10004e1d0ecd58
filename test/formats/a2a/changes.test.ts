import { expect, test } from "vitest";
import { a2a01, a2a03, a2a10 } from "../../../scripts/rich-cards.js";
import { sample } from "../../../src/formats/a2a/sample.js";
import { unknownValue } from "../../../src/model/unknown.js";
import { patched } from "../../support/cards.js";
import { changesOf, diffOf, validateFiles } from "../../support/judge.js";

const card = sample.data;
const EXTENSION = "/capabilities/extensions/0";
const FLOW = "/securitySchemes/oauth/flows/password";
const PKCE = "/securitySchemes/oauth/oauth2SecurityScheme/flows/authorizationCode/pkceRequired";
const RESPELLED = "respelled editorial same";
const [first, second] = a2a10.supportedInterfaces;
const open = patched(card, { "/security": undefined });
const withoutCredentials = patched(a2a01, { "/authentication/credentials": undefined });
const unstated = patched(card, { "/protocolVersion": undefined });
const overriding = patched(card, { "/skills/0/inputModes": ["text/csv"], "/skills/1/inputModes": ["text/csv"] });
const toCurrent = {
  "/url": undefined,
  "/protocolVersion": undefined,
  "/security": undefined,
  "/supportedInterfaces": [{ url: card.url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
  "/securitySchemes/bearer": { httpAuthSecurityScheme: { scheme: "Bearer" } },
  "/securityRequirements": [{ schemes: { bearer: { list: [] } } }],
};
const current = patched(card, toCurrent);
const snake = patched(current, {
  "/securityRequirements": undefined,
  "/security_requirements": current.securityRequirements,
});
const hybrid = patched(current, {
  "/url": card.url,
  "/security": card.security,
  "/securitySchemes/bearer/type": "http",
  "/securitySchemes/bearer/scheme": "bearer",
});

test.each([
  ["version and signatures", a2a03, { "/version": "9.0.0", "/signatures/0/signature": "bmV3" }],
  ["a first signature", card, { "/signatures": a2a03.signatures }],
  ["every signature removed", a2a03, { "/signatures": [] }, "signature-dropped breaking same"],
  ["null for unset", a2a10, { "/skills/0/securityRequirements": null }, RESPELLED],

  ["snake_case requirements dropped", snake, { "/security_requirements": undefined }, "auth-dropped additive widens"],
  ["a skill opened in snake_case", snake, { "/skills/0/security_requirements": [{}] }, "auth-dropped additive widens"],
  [
    "a host in snake_case",
    card,
    { "/additional_interfaces": [{ url: "https://b.example.com", transport: "GRPC" }] },
    "interface-added additive widens",
  ],
  [
    "snake_case repaired",
    snake,
    { "/security_requirements": undefined, "/securityRequirements": snake.security_requirements },
    RESPELLED,
  ],
  [
    "requirements go to snake_case",
    current,
    { "/securityRequirements": undefined, "/security_requirements": snake.security_requirements },
    "respelled breaking unknown",
  ],
  [
    "a second spelling of requirements",
    current,
    { "/security_requirements": [{}] },
    "other-auth-edited editorial unknown",
  ],

  [
    "a hybrid drops `url`",
    hybrid,
    { "/url": undefined },
    "interface-removed breaking same",
    "effect-changed editorial same",
  ],
  ["a hybrid's older transport", hybrid, { "/preferredTransport": "GRPC" }, "interface-changed breaking same"],
  ["a hybrid states its older protocol", hybrid, { "/protocolVersion": "0.3.0" }, RESPELLED],
  [
    "0.3 moves to the fields of 1.0",
    card,
    { ...toCurrent, "/supportedInterfaces/0/protocolVersion": "0.3" },
    "interface-changed breaking same",
  ],
  ["a hybrid's older requirements dropped", hybrid, { "/security": undefined }, "other-auth-edited additive unknown"],
  [
    "the same, as its generation changes",
    { ...hybrid, protocolVersion: "0.3.0" },
    { "/protocolVersion": undefined, "/security": undefined },
    "other-auth-edited additive unknown",
  ],
  [
    "a hybrid's skill opened to older clients",
    hybrid,
    { "/skills/0/security": [{}] },
    "other-auth-edited additive unknown",
  ],
  [
    "both requirements dropped in step",
    hybrid,
    { "/security": undefined, "/securityRequirements": undefined },
    "auth-dropped additive widens",
  ],
  ["a hybrid's older scheme", hybrid, { "/securitySchemes/bearer/scheme": "basic" }, "scheme-changed breaking unknown"],
  [
    "a hybrid's older flag",
    { ...hybrid, supportsAuthenticatedExtendedCard: true },
    { "/supportsAuthenticatedExtendedCard": undefined },
    "capability-removed breaking same",
  ],

  ["a description", card, { "/skills/0/description": "Finds it." }, "field-changed editorial same"],
  ["an unknown key", card, { "/capabilities/tools": true }, "field-added editorial same"],
  ["a default transport spelled out", card, { "/preferredTransport": "JSONRPC" }, RESPELLED],
  ["a default flag spelled out", card, { "/capabilities/pushNotifications": false }, RESPELLED],
  ["default modes spelled out", card, { "/skills/0/inputModes": ["text/plain"] }, RESPELLED],
  ["0.1 credentials", a2a01, { "/authentication/credentials": "None." }, "field-changed editorial same"],
  [
    "a flag repaired",
    patched(card, { "/capabilities/streaming": "True" }),
    { "/capabilities/streaming": true },
    "capability-added additive same",
    "effect-changed editorial same",
  ],
  ["renamed", card, { "/name": "Other" }, "name-changed breaking same"],
  ["a skill's id", card, { "/skills/0/id": "find" }, "skill-removed breaking same", "skill-added additive same"],
  ["a malformed skill", card, { "/skills/2": "chat" }, "field-added editorial same"],

  ["a new path", card, { "/url": "https://orders.example.com/v2" }, "interface-changed breaking same"],
  ["a new host", card, { "/url": "https://other.example.com/a2a" }, "interface-changed breaking widens"],
  ["a new port", card, { "/url": "https://orders.example.com:444/a2a" }, "interface-changed breaking widens"],
  ["a new transport", card, { "/preferredTransport": "GRPC" }, "interface-changed breaking same"],
  ["a new protocol", card, { "/protocolVersion": "0.2.6" }, "interface-changed breaking same"],
  ["a protocol patch", card, { "/protocolVersion": "0.3.1" }, RESPELLED],
  ["an inferred protocol stated", unstated, { "/protocolVersion": "0.3.0" }, RESPELLED],
  ["a new tenant", a2a10, { "/supportedInterfaces/0/tenant": "us" }, "interface-changed breaking same"],
  ["an interface removed", a2a10, { "/supportedInterfaces/0": undefined }, "interface-removed breaking narrows"],
  [
    "an interface added",
    a2a10,
    { "/supportedInterfaces/2": { ...first, protocolVersion: "0.3" } },
    "interface-added additive same",
  ],
  [
    "an interface elsewhere",
    a2a10,
    { "/supportedInterfaces/2": { ...second, url: "b.example.com:1" } },
    "interface-added additive widens",
  ],
  ["another generation's interface", card, { "/supportedInterfaces": [second] }, "interface-added additive widens"],
  [
    "the main interface listed again",
    card,
    { "/additionalInterfaces": [{ url: card.url, transport: "JSONRPC" }] },
    RESPELLED,
  ],
  ["preference reordered", a2a10, { "/supportedInterfaces": [second, first] }, "interface-preferred additive same"],
  ["0.3 to 1.0", card, toCurrent, "interface-changed breaking same"],
  ["an inferred generation to 1.0", unstated, toCurrent, RESPELLED],
  [
    "0.1 to 0.2",
    withoutCredentials,
    {
      "/authentication": undefined,
      "/securitySchemes": { jwt: card.securitySchemes.bearer },
      "/security": [{ jwt: [] }],
    },
    "scheme-added additive same",
  ],

  ["a default mode removed", card, { "/defaultOutputModes/1": undefined }, "mode-removed breaking same"],
  ["a default mode added", card, { "/defaultInputModes/1": "image/png" }, "mode-added additive same"],
  ["a skill overrides with less", card, { "/skills/0/outputModes": ["text/plain"] }, "mode-removed breaking same"],
  [
    "a default that no skill uses",
    overriding,
    { "/defaultInputModes": ["text/csv"] },
    "unused-default-changed editorial same",
  ],
  ["a flag on", card, { "/capabilities/pushNotifications": true }, "capability-added additive same"],
  ["a flag off", a2a03, { "/supportsAuthenticatedExtendedCard": false }, "capability-removed breaking same"],
  [
    "a flag malformed",
    card,
    { "/capabilities/streaming": "true" },
    "capability-removed breaking same",
    "effect-changed editorial same",
  ],

  ["an extension removed", a2a03, { [EXTENSION]: undefined }, "extension-removed breaking same"],
  ["an extension's params", a2a03, { [`${EXTENSION}/params/depth`]: 3 }, "extension-changed breaking same"],
  ["an optional extension", card, { "/capabilities/extensions": [{ uri: "u" }] }, "extension-added additive same"],
  [
    "a required extension",
    card,
    { "/capabilities/extensions": [{ uri: "u", required: true }] },
    "extension-required breaking same",
  ],
  ["an extension made required", a2a03, { [`${EXTENSION}/required`]: true }, "extension-required breaking same"],
  [
    "an extension made optional",
    patched(a2a03, { [`${EXTENSION}/required`]: true }),
    { [`${EXTENSION}/required`]: undefined },
    "extension-optional additive same",
  ],

  ["authentication required", open, { "/security": [{ bearer: [] }] }, "auth-required breaking narrows"],
  [
    "authentication required with a scope",
    open,
    { "/security": [{ bearer: ["read"] }] },
    "auth-required breaking narrows",
    "scope-added additive widens",
  ],
  [
    "a scheme with a new host required as well",
    a2a03,
    { "/security/1/oidc": [], "/securitySchemes/oidc/openIdConnectUrl": "https://b.example.com" },
    "auth-required breaking narrows",
    "scheme-changed breaking widens",
  ],
  [
    "a scheme with a new host only declared",
    card,
    { "/securitySchemes/oidc": a2a03.securitySchemes.oidc },
    "scheme-added additive same",
  ],
  [
    "the host of a scheme that is only declared",
    a2a03,
    { "/securitySchemes/oidc/openIdConnectUrl": "https://b.example.com" },
    "scheme-changed breaking same",
    "scheme-changed breaking unknown",
  ],
  [
    "a guarded skill removed",
    patched(card, { "/skills/1/security": [{ other: [] }] }),
    { "/skills/1": undefined },
    "skill-removed breaking same",
  ],
  [
    "a scope swapped",
    a2a03,
    { "/security/0/oauth": ["admin"] },
    "scope-added breaking widens",
    "scope-removed additive narrows",
  ],
  [
    "a scope copied to another alternative",
    patched(a2a03, { "/security/1/oauth": [] }),
    { "/security/1/oauth": ["read"] },
    "scope-added breaking unknown",
  ],
  ["a second scheme required", a2a03, { "/security/0/tls": [] }, "auth-required breaking narrows"],
  ["one of two schemes dropped", a2a03, { "/security/1/key": undefined }, "auth-dropped additive widens"],
  ["authentication dropped", card, { "/security": [] }, "auth-dropped additive widens"],
  ["0.1 authentication dropped", withoutCredentials, { "/authentication": undefined }, "auth-dropped additive widens"],
  [
    "`security` left behind in 1.0",
    unstated,
    { ...toCurrent, "/securityRequirements": undefined, "/security": card.security },
    "auth-dropped additive widens",
    "effect-changed editorial same",
  ],
  [
    "1.0 requirements dropped from a card that serves both",
    patched(card, { "/supportedInterfaces": [first], "/securityRequirements": toCurrent["/securityRequirements"] }),
    { "/securityRequirements": undefined },
    "other-auth-edited additive unknown",
  ],
  [
    "ignored `security` dropped from a 1.0 card",
    patched(card, { ...toCurrent, "/security": card.security }),
    { "/security": undefined },
    "field-removed editorial same",
  ],
  ["anonymous callers admitted", card, { "/security/1": {} }, "alternative-added additive widens"],
  ["an alternative added", a2a03, { "/security/2": { tls: [] } }, "alternative-added additive widens"],
  ["an alternative removed", a2a03, { "/security/1": undefined }, "alternative-removed breaking narrows"],
  ["a scope added", a2a10, { "/securityRequirements/0/schemes/oauth/list/1": "write" }, "scope-added breaking widens"],
  ["a scope removed", a2a03, { "/security/0/oauth": [] }, "scope-removed additive narrows"],
  [
    "a skill's authentication dropped",
    a2a03,
    { "/skills/1/security": undefined },
    "auth-dropped additive widens",
    "scope-removed additive narrows",
  ],
  ["a skill opened to all", card, { "/skills/1/security": [{}] }, "auth-dropped additive widens"],
  ["a skill repeats the card's requirement", card, { "/skills/1/security": card.security }, RESPELLED],

  ["a scheme declared", card, { "/securitySchemes/tls": { type: "mutualTLS" } }, "scheme-added additive same"],
  ["a scheme removed", a2a03, { "/securitySchemes/tls": undefined }, "scheme-removed breaking same"],
  ["a scheme's type", card, { "/securitySchemes/bearer": a2a03.securitySchemes.key }, "scheme-changed breaking same"],
  [
    "a scheme's type, to a new origin",
    card,
    { "/securitySchemes/bearer": a2a03.securitySchemes.oidc },
    "scheme-changed breaking widens",
  ],
  ["a key's location", a2a03, { "/securitySchemes/key/in": "query" }, "scheme-changed breaking same"],
  ["a key's name", a2a10, { "/securitySchemes/key/apiKeySecurityScheme/name": "K" }, "scheme-changed breaking same"],
  ["a token URL's path", a2a03, { [`${FLOW}/tokenUrl`]: "https://auth.example.com/t" }, "scheme-changed breaking same"],
  ["a token URL's host", a2a03, { [`${FLOW}/tokenUrl`]: "https://b.example.com/t" }, "scheme-changed breaking widens"],
  [
    "a refresh URL added",
    a2a03,
    { [`${FLOW}/refreshUrl`]: "https://b.example.com/t" },
    "scheme-url-added additive widens",
  ],
  ["a flow removed", a2a03, { [FLOW]: undefined }, "flow-removed breaking same"],
  [
    "a flow added",
    patched(a2a03, { [FLOW]: undefined }),
    { [FLOW]: { tokenUrl: "https://b.example.com", scopes: {} } },
    "flow-added additive widens",
  ],
  ["a scope offered", a2a03, { [`${FLOW}/scopes/admin`]: "All." }, "scope-offered additive same"],
  ["a required scope withdrawn", a2a03, { [`${FLOW}/scopes/read`]: undefined }, "scope-withdrawn breaking same"],
  [
    "a scope given up altogether",
    a2a03,
    { [`${FLOW}/scopes/read`]: undefined, "/security/0/oauth": [] },
    "scope-removed additive narrows",
    "scope-withdrawn additive same",
  ],
  ["PKCE dropped", a2a10, { [PKCE]: undefined }, "pkce-dropped additive widens"],
  ["PKCE required", patched(a2a10, { [PKCE]: false }), { [PKCE]: true }, "pkce-required breaking narrows"],
])("%s", async (_name, base, patch, ...changes) =>
  expect((await changesOf(base, patched(base, patch))).sort()).toEqual(changes.sort()),
);

test("a change names what it is about, and points at it", async () => {
  const { changes } = await diffOf(card, patched(card, { "/skills/1": undefined, "/security/0/bearer": ["admin"] }));
  expect(changes.map(({ pointer, message }) => [pointer, message]).sort()).toEqual([
    ["/security/0/bearer", "The agent now asks for the `bearer` scope `admin`."],
    ["/skills/1", "Skill `refund` was removed."],
  ]);
});

test("a change points at a key as it is written", async () => {
  const { changes } = await diffOf(snake, { ...snake, security_requirements: [] });
  expect(changes[0].pointer).toMatch(/^\/security_requirements/);
});

const hostsOf = async (data) =>
  (await validateFiles({ "card.json": data })).cards[0].capabilities.filter(({ kind }) => kind === "host");

test.each([
  ["https://ours.example.com@evil.test/", "evil.test"],
  ["https://evil.test\\@ours.example.com/", "evil.test"],
  ["https://evil.test#@ours.example.com/", "evil.test"],
  [" HTTPS:EVIL%2etest:8443/a2a", "evil.test"],
  ["grpc://Evil.Test", "evil.test"],
  ["Evil.test:443", "evil.test"],
  ["http://0x7f.1/", "127.0.0.1"],
  [`https://evil.test/${unknownValue("path")}`, "evil.test"],
])("the host of %s is %s, wherever the card has it", async (url, name) => {
  const places = [
    { "/url": url },
    { "/additionalInterfaces": [{ url }] },
    { "/supportedInterfaces": [{ url }] },
    { "/supported_interfaces": [{ url }] },
    { "/securitySchemes/bearer": { type: "openIdConnect", openIdConnectUrl: url } },
    { "/securitySchemes/spare": { type: "oauth2", flows: { password: { tokenUrl: url, scopes: {} } } } },
  ];
  for (const patch of places) {
    const names = (await hostsOf(patched(card, patch))).map((host) => host.name);
    expect(names.filter((other) => other !== "orders.example.com")).toEqual([name]);
  }
});

test.each(["⟪URL⟫", "https://⟪host⟫/", "https://ours.example.com⟪rest⟫", "https://ours.example.com:⟪port⟫/", "/a2a"])(
  "%s names no certain host",
  async (url) => expect(await hostsOf({ ...card, url })).toMatchObject([{ name: url, opaque: true }]),
);

test.each([
  ["/url", (text) => text],
  ["/url", (text) => `https://orders.example.com/${text}`],
  ["/additionalInterfaces", (text) => text],
  ["/additionalInterfaces/0", (text) => text],
  ["/security", (text) => text],
  ["/security/1", (text) => text],
  ["/security/0/oauth", (text) => text],
  ["/security/0/oauth/0", (text) => text],
  ["/security/0", (text) => ({ oauth: ["read"], [text]: [] })],
  ["/skills/0/security", (text) => text],
  ["/securitySchemes", (text) => text],
  ["/securitySchemes/key", (text) => text],
  ["/securitySchemes/key/in", (text) => text],
  ["/securitySchemes/oidc/openIdConnectUrl", (text) => text],
  [FLOW, (text) => text],
  [`${FLOW}/tokenUrl`, (text) => text],
])("an unknown value at %s is in doubt when it comes, changes or goes", async (pointer, valueWith) => {
  const [one, other] = ["a", "b"].map((source) => patched(a2a03, { [pointer]: valueWith(unknownValue(source)) }));
  for (const [base, head] of [
    [a2a03, one],
    [one, other],
    [other, a2a03],
  ])
    expect((await diffOf(base, head)).changes.map(({ authority }) => authority)).toContain("unknown");
  expect(await changesOf(one, { ...one, description: "Other." })).toEqual(["field-changed editorial same"]);
});
