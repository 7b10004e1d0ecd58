import type { KeyObject } from "node:crypto";
import { crypto } from "../../../model/crypto.js";
import { asList, asText, type JsonObject } from "../../../model/json.js";

// The rules are synchronous and JOSE libraries are not, so signatures are checked with `node:crypto` directly.

interface Algorithm {
  /** The `crv` of the keys that it takes, or `RSA`. */
  keyTypes: string[];
  bits?: number;
  pss?: boolean;
}

/** The public-key algorithms of JWS. A shared secret (`HS256`) cannot be kept in a repository. */
export const ALGORITHMS = new Map<string, Algorithm>([
  ["EdDSA", { keyTypes: ["Ed25519", "Ed448"] }],
  ["Ed25519", { keyTypes: ["Ed25519"] }],
  ["Ed448", { keyTypes: ["Ed448"] }],
  ["ES256", { keyTypes: ["P-256"], bits: 256 }],
  ["ES256K", { keyTypes: ["secp256k1"], bits: 256 }],
  ["ES384", { keyTypes: ["P-384"], bits: 384 }],
  ["ES512", { keyTypes: ["P-521"], bits: 512 }],
  ...[256, 384, 512].flatMap((bits): [string, Algorithm][] => [
    [`RS${bits}`, { keyTypes: ["RSA"], bits }],
    [`PS${bits}`, { keyTypes: ["RSA"], bits, pss: true }],
  ]),
]);

export function publicKeyOf(jwk: JsonObject): KeyObject | undefined {
  try {
    return crypto().createPublicKey({ format: "jwk", key: jwk });
  } catch {
    return undefined;
  }
}

/** Whether a key is of the algorithm's type, and its own `alg`, `use` and `key_ops` allow it to verify with that. */
export function allows(jwk: JsonObject, alg: string): boolean {
  const type = jwk.kty === "RSA" ? "RSA" : jwk.crv === "RSA" ? undefined : asText(jwk.crv);
  // On an Edwards key, `EdDSA` and the curve's name are two names for one algorithm.
  const isItsOwn = (jwk.alg ?? alg) === alg || (jwk.kty === "OKP" && (jwk.alg === "EdDSA" || jwk.alg === type));
  return (
    ALGORITHMS.get(alg)?.keyTypes.includes(type ?? "") === true &&
    isItsOwn &&
    (jwk.use ?? "sig") === "sig" &&
    asList(jwk.key_ops ?? ["verify"]).includes("verify")
  );
}

/** Checks a signature over a JWS signing input. The key must allow the algorithm. */
export function verifies(jwk: JsonObject, alg: string, input: string, signature: string): boolean {
  const [key, { bits, pss } = {}] = [publicKeyOf(jwk), ALGORITHMS.get(alg)];
  if (!key) return false;
  const { constants, verify } = crypto();
  const padding = pss && { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: constants.RSA_PSS_SALTLEN_DIGEST };
  try {
    const options = { key, dsaEncoding: "ieee-p1363" as const, ...padding };
    return verify(bits ? `sha${bits}` : null, Buffer.from(input), options, Buffer.from(signature, "base64url"));
  } catch {
    // Some releases of Node throw on a signature of the wrong length.
    return false;
  }
}
