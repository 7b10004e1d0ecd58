export const sample = {
  path: "support/root_agent.yaml",
  data: {
    name: "support",
    model: "gemini-2.5-flash",
    instruction: "Answer questions about orders.",
    tools: [{ name: "support.tools.find_order" }],
  },
};
