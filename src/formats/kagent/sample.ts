export const sample = {
  path: "deploy/triage-agent.yaml",
  data: {
    apiVersion: "kagent.dev/v1alpha2",
    kind: "Agent",
    metadata: { name: "triage", namespace: "ops" },
    spec: {
      type: "Declarative",
      description: "Finds out why a pod fails.",
      declarative: {
        systemMessage: "Read the logs before you act.",
        tools: [
          {
            type: "McpServer",
            mcpServer: {
              name: "cluster-tools",
              kind: "RemoteMCPServer",
              toolNames: ["read_logs", "restart_pod"],
              requireApproval: ["restart_pod"],
            },
          },
        ],
      },
    },
  },
};
