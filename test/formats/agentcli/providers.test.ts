import { rootCertificates } from "node:tls";
import { describe, expect, test } from "vitest";
import { patched } from "../../support/cards.js";
import { errorPaths, findings, keyPair, pathOf, W } from "./support.js";

const [rsa, weak, edwards, exchange] = [
  keyPair("rsa", { modulusLength: 2048 }),
  keyPair("rsa", { modulusLength: 1024 }),
  keyPair("ed25519"),
  keyPair("x25519"),
];
const C = "/auth/provider_config";
const token_endpoint = "https://login.example.com/token";
const CONFIGS = {
  none: undefined,
  "env-bearer": { token_env: "TOKEN" },
  "file-bearer": { token_file: "/run/token" },
  "oidc-client-credentials": { token_endpoint, client_id: "billing", client_secret: { value_from: { env: "SECRET" } } },
  "oidc-token-exchange": { token_endpoint, subject_token_env: "TOKEN" },
  "aws-sts-assume-role": { role_arn: "arn:aws:iam::123456789012:role/billing" },
  "azure-managed-identity": { resource: "https://vault.example.com" },
  "gcp-workload-identity": { scopes: ["storage"] },
  "entra-agent-id": {
    tenant_id: "example.com",
    blueprint_app_id: "b",
    agent_identity_id: "0f8fad5b-d9cb-469f-a165-70867728950e",
  },
  "spiffe-jwt-svid": { svid_file: "/run/svid", audience: "billing", jwks_file: "/run/jwks" },
  "stripe-api-key": { account_mode: "test", key_strategy: "precreated", permission_sets: { read: { key_env: "KEY" } } },
};
const identity = (provider, patch) => ({
  "/identity_profiles": [patched({ id: "p", provider }, { [C]: CONFIGS[provider], ...patch })],
});
const set = (key, value) => ({ [`${C}/${key}`]: value });
const bind = (...targets) => ({
  "/presentation/bindings": targets.map((target) => ({ source: "credentials.token", target })),
});
const fromEnv = { value_from: { env: "X" } };
const dynamic = (source) => ({ ...set("key_strategy", "dynamic"), ...set("master_key_source", source) });
const inline = (key, value) => ({ ...set("jwks_file"), ...set(key, value) });

describe("identity profiles", () => {
  test.each([
    ...Object.keys(CONFIGS).map((provider) => [provider, {}]),
    ["none", bind({ kind: "none" })],
    ["env-bearer", { [C]: undefined, "/auth/inputs/access_token": "x", "/auth/delegation_policy": {} }],
    ["env-bearer", bind({ kind: "env", name: "A" }, { kind: "file", name: "a.txt" }, { kind: "stdin" })],
    ["file-bearer", { [C]: undefined, "/auth/inputs/token_file": fromEnv }],
    ["oidc-client-credentials", { ...set("client_secret"), "/auth/inputs/client_secret": fromEnv }],
    ...["localhost:1", "[::1]", "127.8.0.1"].map((host) => [
      "oidc-token-exchange",
      set("token_endpoint", `http://${host}/t`),
    ]),
    [
      "oidc-token-exchange",
      { ...set("subject_token_env"), "/auth/inputs/subject_token": fromEnv, "/presentation/handoff": "downscope" },
    ],
    [
      "aws-sts-assume-role",
      { ...set("role_arn", "arn:aws-us-gov:iam::1:role/x"), "/subject/delegation_mode": "impersonation" },
    ],
    ["gcp-workload-identity", { [C]: undefined, "/auth/scopes": ["storage"], "/auth/refresh": "auto" }],
    ["spiffe-jwt-svid", { [C]: undefined, "/auth/required": false }],
    ["spiffe-jwt-svid", { ...inline("public_key_pem", rsa.pem), "/subject/principal": "spiffe://example.org/a" }],
    ["spiffe-jwt-svid", { ...inline("jwks", { keys: [rsa.jwk] }), ...set("audience"), "/auth/audience": "a" }],
    ["stripe-api-key", dynamic({ file: "/run/key" })],
    ["stripe-api-key", set("scope_hierarchy", { all: ["read", "write"], write: ["read"], read: [] })],
  ])("accepts %s, case %#", (provider, patch) => expect(errorPaths(identity(provider, patch))).toEqual([]));

  test.each([
    ...Object.entries(CONFIGS).flatMap(([provider, config = {}]) =>
      Object.keys(config).map((key) => [provider, set(key)]),
    ),
    ["none", { "/auth/mode": "service" }],
    ["none", bind({ kind: "env", name: "A" })],
    ...[
      { "/auth/mode": "delegated" },
      { "/auth/cache": "memory" },
      { "/auth/refresh": "manual" },
      { "/auth/scopes": ["a", ""] },
      { "/presentation/handoff": "downscope" },
      { "/subject/delegation_mode": "on-behalf-of" },
      { "/auth/delegation_policy/max_depth": 1 },
      set("api_base", "http://api.example.com"),
      set("authority", "https://me@login.example.com"),
      bind(undefined),
      bind({ kind: "env", name: "1A" }),
      bind({ kind: "file", name: "a\\b" }),
      bind({ kind: "file", name: ".." }),
      bind({ kind: "stdin" }, { kind: "stdin" }),
      { "/presentation/bindings": [{ source: "delegation_chain.0", target: { kind: "none" } }] },
    ].map((patch) => ["env-bearer", patch]),
    ["oidc-token-exchange", { "/presentation/handoff": "transaction-token" }],
    ["oidc-token-exchange", { "/auth/delegation_policy/allowed_delegators": [""] }],
    ["oidc-token-exchange", set("token_endpoint", "http://127.0.0.1.example.com/t")],
    ["aws-sts-assume-role", set("role_arn", "arn:aws:s3:::bucket")],
    ["aws-sts-assume-role", set("session_name", "a")],
    ["aws-sts-assume-role", set("region", "")],
    ["azure-managed-identity", set("client_id", 7)],
    ["gcp-workload-identity", set("service_account_email", "billing")],
    ["entra-agent-id", set("tenant_id", "zf8fad5b-d9cb-469f-a165-70867728950e")],
    ...[
      set("public_key_file", "/run/key"),
      set("jwks_uri", "https://example.com"),
      set("workload_api_socket", "x"),
      set("clock_tolerance_s", 301),
      { "/trust/level": "untrusted" },
      { "/subject/principal": "https://example.org" },
      inline("public_key_pem", weak.pem),
      inline("public_key_pem", edwards.pem),
      inline("jwks", { keys: [weak.jwk] }),
      inline("jwks", "{"),
    ].map((patch) => ["spiffe-jwt-svid", patch]),
    ...[
      set("permission_sets/read/key_file", "/run/key"),
      set("scope_hierarchy", { a: ["b"], b: ["a"] }),
      set("scope_hierarchy", { a: "b" }),
      set("cache_ttl_s", 0),
      set("default_expiry_buffer_s", -1),
      dynamic({ env: "A", file: "b" }),
      bind({ kind: "file", name: "key" }),
    ].map((patch) => ["stripe-api-key", patch]),
  ])("rejects %s at the profile, case %#", async (provider, patch) => {
    expect(errorPaths(identity(provider, patch))).toEqual(["$.identity_profiles[0]"]);
    expect(await findings(identity(provider, patch))).toEqual([
      expect.stringMatching(/^identity-profile \/identity_profiles\/0\/./),
    ]);
  });

  test("an inline override is not held to the provider", () => {
    expect(
      errorPaths({ ...identity("env-bearer"), [`${W}/identity`]: { ref: "p", auth: { cache: "state" } } }),
    ).toEqual([]);
  });
});

const [certificate] = rootCertificates;

test.each([
  [{ method: "none", proof: null }],
  [{ method: "jwt", public_key: rsa.pem }],
  [{ method: "detached-signature", public_key: edwards.pem }],
  [{ method: "detached-signature", allowed_signers: "signers" }],
  [{ method: "certificate", ca_certificate: certificate, claims: { subject: "CN=billing" } }],
  [{ method: "certificate", ca_certificate_from: { literal: "x" } }],
  [{}, "/method"],
  [{ method: "none", verify: { required: true } }, "/verify/required"],
  [{ method: "jwt" }, "/verify"],
  [{ method: "jwt", public_key: rsa.pem, proof: {} }, "/proof"],
  [{ method: "jwt", public_key: rsa.pem, proof: { value_from: { env: null } } }, "/proof/value_from"],
  [{ method: "jwt", public_key: rsa.pem, proof: { value_from: { env: "A", file: "b" } } }, "/proof/value_from"],
  [
    { method: "jwt", public_key: rsa.pem, proof: { value_from: { env: "A", literal: "b" } } },
    "/proof/value_from/literal",
  ],
  [{ method: "jwt", jwks_uri: "http://example.com" }, "/jwks_uri"],
  [{ method: "jwt", public_key: "no key" }, "/public_key"],
  [{ method: "detached-signature" }, "/verify"],
  [{ method: "detached-signature", public_key: rsa.secret }, "/public_key"],
  [{ method: "detached-signature", public_key: exchange.pem }, "/public_key"],
  [{ method: "certificate" }, "/verify"],
  [{ method: "certificate", ca_certificate: rsa.pem }, "/ca_certificate"],
  [{ method: "certificate", public_key: rsa.pem }, "/public_key"],
  [{ method: "certificate", ca_certificate_from: {} }, "/ca_certificate_from"],
  [{ method: "certificate", ca_certificate: certificate, claims: { issuer: 1 } }, "/claims/issuer"],
])("proof profiles, case %#", (profile, place?) => {
  expect(errorPaths({ "/authorization_proof_profiles": [{ id: "p", proof: fromEnv, ...profile }] })).toEqual(
    place ? [pathOf(`/authorization_proof_profiles/0${place}`)] : [],
  );
});

test.each([
  ["identity", { provider: "constructor" }, [".provider"]],
  ["authorization", { provider: "cedar" }, [".provider"]],
  ["authorization", { provider: "none" }, []],
  ["authorization", { provider: "opa", provider_config: { endpoint: " " } }, [""]],
  ["evidence", { provider: "gpg" }, [".provider"]],
  ["evidence", { provider: "none", payload: { format: "json" } }, []],
  ["evidence", { provider: "ssh", payload: { format: "json" } }, [""]],
])("%s profile %j", (block, profile, places) => {
  expect(errorPaths({ [`/${block}_profiles`]: [{ id: "p", ...profile }] })).toEqual(
    places.map((place) => `$.${block}_profiles[0]${place}`),
  );
});
