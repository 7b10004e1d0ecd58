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
