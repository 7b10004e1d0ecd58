const hook = (command, matcher) => [
  { ...(matcher && { matcher }), hooks: [{ type: "command", command, timeout: 30 }] },
];

export const specimens = [
  {
    path: ".claude/settings.json",
    data: {
      model: "sonnet",
      cleanupPeriodDays: 20,
      permissions: {
        allow: ["Bash(npm run *)", "Bash(npm run lint)", "Edit(/src/**)", "mcp__docs", "Bash(git push origin)"],
        ask: ["Bash(git push:*)"],
        deny: ["Read(./.env)", "WebFetch(domain:*.example.org)"],
        defaultMode: "acceptEdits",
        additionalDirectories: ["../shared"],
        disableBypassPermissionsMode: "disable",
      },
      env: { DEPLOY_TOKEN: "abc", ANTHROPIC_BASE_URL: "https://llm.example.com", DEBUG: "1" },
      hooks: { PreToolUse: hook("./check.sh", "Bash"), Stop: hook("./notify.sh done") },
      statusLine: { type: "command", command: "./status.sh" },
      sandbox: { enabled: true, allowUnsandboxedCommands: false, network: { allowedDomains: ["*.example.com"] } },
      enabledPlugins: { "review@ours": true },
      extraKnownMarketplaces: { ours: { source: { source: "github", repo: "acme/plugins" } } },
      allowedMcpServers: [{ serverName: "docs" }],
      disabledMcpjsonServers: ["shell"],
    },
  },
  {
    path: ".codex/config.toml",
    data: `sandbox_mode = "workspace-write"
approval_policy = "on-request"
notify = ["./notify.sh"]
[sandbox_workspace_write]
network_access = true
writable_roots = ["/tmp/build"]
[profiles.ci]
approval_policy = "never"
`,
  },
  {
    path: ".gemini/settings.json",
    data: {
      general: { defaultApprovalMode: "plan" },
      tools: { core: ["read_file"], allowed: ["run_shell_command(git)"], exclude: ["web_fetch"], sandbox: "docker" },
      ui: { theme: "Default" },
    },
  },
];
