import { createPublicKey, verify } from "node:crypto";

const PRIME = 2n ** 255n - 19n;
const ORDER_EIGHT = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
/** The y coordinates of the curve's eight points of small order. */
const SMALL_ORDER = new Set([0n, 1n, PRIME - 1n, ORDER_EIGHT, PRIME - ORDER_EIGHT]);

/** A point is its y, little-endian, under one sign bit. Reducing it catches the non-canonical spellings too. */
const hasSmallOrder = (point: Buffer): boolean =>
  SMALL_ORDER.has(BigInt.asUintN(255, BigInt(`0x${Buffer.from(point).reverse().toString("hex")}`)) % PRIME);

/** OpenSSL may accept a key of small order, under which one signature fits every message. Treeship does not. */
export function verifiesStrictly(message: Buffer, signature: Buffer, publicKey: Buffer): boolean {
  if (signature.length !== 64 || publicKey.length !== 32) return false;
  if (hasSmallOrder(publicKey) || hasSmallOrder(signature.subarray(0, 32))) return false;
  const key = createPublicKey({
    format: "jwk",
    key: { kty: "OKP", crv: "Ed25519", x: publicKey.toString("base64url") },
  });
  return verify(null, message, key, signature);
}
