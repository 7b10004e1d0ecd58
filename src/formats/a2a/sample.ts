export const sample = {
  path: ".well-known/agent-card.json",
  data: {
    protocolVersion: "0.3.0",
    name: "Order desk",
    description: "Answers questions about orders.",
    version: "1.2.0",
    url: "https://orders.example.com/a2a",
    capabilities: { streaming: true },
    securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
    security: [{ bearer: [] }],
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain", "application/json"],
    skills: [
      { id: "track", name: "Track", description: "Says where a parcel is.", tags: ["orders"] },
      { id: "refund", name: "Refund", description: "Starts a refund.", tags: ["orders", "payments"] },
    ],
  },
};

/** The patch that moves the sample to A2A 1.0. */
export const AS_CURRENT = {
  "/url": undefined,
  "/protocolVersion": undefined,
  "/supportedInterfaces": [{ url: sample.data.url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
  "/securitySchemes/bearer": { httpAuthSecurityScheme: { scheme: "bearer" } },
  "/security": undefined,
  "/securityRequirements": [{ schemes: { bearer: { list: [] } } }],
};

// This key signed the sample. Its private half was not kept, so an edit of the sample needs a new pair.
export const SIGNER = { kid: "release", kty: "OKP", crv: "Ed25519", x: "He1DP2CzkAt4O0VWJscMsF4Mnxv7xlb0JFfIRGiaNJY" };
export const SIGNATURE = "S1or6YoB-LEo0rBNdyLetZ0CDA4ya98a4xM0smUipRpnMqmzF4lQ66Ux-qNBoeQlB5nw0Ns1GzOiheP7F7mfDw";

/** The patch that gives the sample a signature. */
export const signedWith = (signature: string, header: object = { alg: "EdDSA", kid: SIGNER.kid, typ: "JOSE" }) => ({
  "/signatures": [{ protected: Buffer.from(JSON.stringify(header)).toString("base64url"), signature }],
});
