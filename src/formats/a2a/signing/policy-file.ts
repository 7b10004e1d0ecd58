import { asList, asObject, asText, pointerTo, type Json, type JsonObject } from "../../../model/json.js";
import type { Fault } from "../../../model/rule.js";
import { publicKeyOf } from "./keys.js";

/** RFC 7518 requires this many bits. */
const SMALLEST_RSA_KEY = 2048;

function flawOf(jwk: JsonObject): Pick<Fault, "message" | "help"> | undefined {
  if (jwk.d !== undefined || jwk.kty === "oct")
    return {
      message: "This key holds a secret, so whoever can read the repository can sign cards.",
      help: "Make a new key pair, and list only its public key.",
    };
  const key = publicKeyOf(jwk);
  if (!key)
    return {
      message: "This is not a public key in JWK form.",
      help: "Give `kty` with `crv` and `x` (OKP), with `crv`, `x` and `y` (EC), or with `n` and `e` (RSA).",
    };
  if ((key.asymmetricKeyDetails?.modulusLength ?? SMALLEST_RSA_KEY) < SMALLEST_RSA_KEY)
    return { message: `This RSA key has fewer than ${SMALLEST_RSA_KEY} bits.`, help: "Make a larger key." };
  return asText(jwk.kid)
    ? undefined
    : { message: "This key has no `kid`, by which a signature names it.", help: "Add the `kid` that the signer uses." };
}

/** Checks the file that the policy names under `signers`. */
export function faultsOf(content: Json): Fault[] {
  const keys = asList(asObject(content).keys);
  if (keys.length === 0)
    return [
      {
        pointer: "/keys",
        message: "The file of `signers` must be a JSON Web Key Set with at least one key.",
        help: 'Write `{"keys": [{"kid": "…", "kty": "…", …}]}`.',
      },
    ];
  return keys.flatMap((jwk, index) => {
    const flaw = flawOf(asObject(jwk));
    return flaw ? { ...flaw, pointer: pointerTo("/keys", index) } : [];
  });
}
