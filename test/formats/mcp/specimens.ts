import { CLAUDE, CODEX, GEMINI, KIRO, OPENCODE, VSCODE } from "./support.js";

const files = {
  command: "npx",
  args: ["@example/files@1.2.0", "./docs", "--read-only"],
  env: { DB_TOKEN: "${T}", MODE: "a" },
};
const remote = { type: "http", url: "https://a.example/mcp?tools=read", headers: { Authorization: "Bearer ${T}" } };
const container = { command: "docker", args: ["run", "-e", "DB_TOKEN", "-v", "/data:/data:ro", "example/db:1.0.0"] };

export const specimens = [
  {
    path: CLAUDE,
    data: { mcpServers: { files, container, remote: { ...remote, oauth: { scopes: "read" }, headersHelper: "./h" } } },
  },
  {
    path: KIRO,
    data: { mcpServers: { a: { command: "a", autoApprove: ["get"], disabledTools: ["drop"], disabled: false } } },
  },
  {
    path: GEMINI,
    data: {
      mcp: { allowed: ["a"], excluded: ["b"] },
      mcpServers: { a: { command: "a", trust: true, includeTools: ["get"] } },
    },
  },
  {
    path: VSCODE,
    data: {
      servers: {
        a: { command: "a", sandboxEnabled: true, sandbox: { filesystem: { allowWrite: ["a"], denyRead: ["b"] } } },
      },
    },
  },
  {
    path: CODEX,
    data: `[mcp_servers.a]
command = "a"
default_tools_approval_mode = "writes"
tools = { get.approval_mode = "approve", drop.approval_mode = "prompt", put.approval_mode = "auto" }
`,
  },
  {
    path: OPENCODE,
    data: JSON.stringify({ mcp: { a: { command: ["a", "b"] } }, permission: { bash: { "*": "ask", "rm *": "deny" } } }),
    unread: /^\/rule order/,
  },
];
