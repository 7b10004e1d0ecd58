export const AGENT_KINDS = ["Agent", "SandboxAgent", "AgentTemplate", "AgentHarness"];
