import { generateKeyPairSync } from "node:crypto";
import { sample } from "../../../src/formats/agentcli/sample.js";
import { validateManifest } from "../../../src/formats/agentcli/validate.js";
import { patched } from "../../support/cards.js";
import { validateFiles } from "../../support/judge.js";

export const W = "/workflows/0";
/** The sample's scheduled shell task, its failure handler, and the gated agent task that follows. */
export const [S, H, A] = [`${W}/tasks/0`, `${W}/tasks/0/on_failure`, `${W}/tasks/1`];

export const manifest = (patch) => patched(sample.data, patch);

export const pathOf = (pointer) => `$${pointer.replace(/\/(\d+)/g, "[$1]").replaceAll("/", ".")}`;
export const errorPaths = (patch) => [...new Set(validateManifest(manifest(patch)).errors.map(({ path }) => path))];

/** The gate's findings as "rule pointer", without the format's name. */
export const findings = async (patch) =>
  (await validateFiles({ "jobs.json": manifest(patch) })).findings.map(
    ({ rule, pointer }) => `${rule.replace("agentcli/", "")} ${pointer}`,
  );

export function keyPair(type, options) {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  return {
    pem: publicKey.export({ type: "spki", format: "pem" }),
    jwk: publicKey.export({ format: "jwk" }),
    secret: privateKey.export({ type: "pkcs8", format: "pem" }),
  };
}

/** A sound manifest that uses every kind of profile, and inherits most of what its tasks have. */
export const RICH = {
  "/identity_profiles": [
    {
      id: "ledger",
      provider: "oidc-token-exchange",
      subject: { principal: "agent://billing", display_name: "Billing", attributes: { team: "finance" } },
      auth: {
        scopes: ["invoices:read"],
        provider_config: { token_endpoint: "https://login.example.com/token", subject_token_env: "SUBJECT" },
        delegation_policy: { max_depth: 2, allowed_delegators: ["a", "b"] },
      },
      trust: { level: "restricted", constraints: { max_autonomy: "supervised" } },
    },
  ],
  "/authorization_proof_profiles": [
    { id: "jwt", method: "jwt", jwks_uri: "https://login.example.com/jwks", proof: { value_from: { env: "JWT" } } },
  ],
  "/authorization_profiles": [{ id: "opa", provider: "opa", provider_config: { endpoint: "https://opa.example.com" } }],
  "/evidence_profiles": [{ id: "ssh", provider: "ssh" }],
  [`${W}/identity`]: { ref: "ledger" },
  [`${W}/authorization_proof`]: { ref: "jwt", claims: { team: "finance" }, verify: { required: true } },
  [`${W}/authorization`]: { ref: "opa" },
  [`${W}/evidence`]: { ref: "ssh" },
  [`${W}/verify`]: { shell: "test -s out.csv", timeout_seconds: 5 },
  [`${W}/contract/allowed_paths`]: ["/srv/in", "/srv/out"],
  [`${S}/shell/env`]: { ZONE: "eu" },
  [H]: { prompt: "Say why the export failed.", delay_s: 10 },
};
