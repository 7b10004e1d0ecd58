export const sample = {
  path: "agents/proofreader/agent-card.json",
  data: {
    identity: {
      agentName: "proofreader",
      displayName: "Proofreader",
      description: "Corrects spelling and grammar.",
      version: "1.2.0",
      provider: { organization: "Example Press" },
    },
    capabilities: { taskKinds: ["request"] },
    io: {
      inputs: [
        {
          id: "draft",
          description: "The text to correct.",
          contentType: "application/json",
          required: true,
          example: { text: "Teh end." },
          schema: {
            type: "object",
            required: ["text"],
            properties: { text: { type: "string" }, passes: { type: "integer", minimum: 1, maximum: 3 } },
          },
        },
      ],
      outputs: [{ id: "corrected", contentType: "text/plain", guaranteed: true }],
    },
    tags: [
      { id: "spelling", name: "Spelling" },
      { id: "grammar", name: "Grammar" },
    ],
    runtime: { handler: "./handler.ts", maxRunningTimeSec: 60 },
  },
  files: { "agents/proofreader/handler.ts": "export default async () => ({});\n" },
};
