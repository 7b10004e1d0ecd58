// A pull request that edits a coding agent's settings, beside AgentShield's offline scan of the same tree.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { asJson, writeRepository } from "./cards.js";
import { cardwarden, installed, once } from "./commands.js";

const settings = (...allowed) =>
  asJson({
    permissions: {
      allow: ["Bash(npm run test:*)", "Bash(npm run lint)", "Bash(git status)", "Read(src/**)", ...allowed],
      deny: ["Read(.env)", "Bash(rm -rf:*)"],
    },
    hooks: { PostToolUse: [{ matcher: "Edit", hooks: [{ type: "command", command: "npm run format" }] }] },
  });

const PROJECT = {
  ".claude/settings.json": settings(),
  ".claude/agents/reviewer.md":
    "---\nname: reviewer\ndescription: Reviews a change.\ntools: Read, Grep\n---\n\nList what could break.\n",
  ".claude/commands/release.md":
    "---\ndescription: Drafts release notes.\n---\n\nSum up the commits since the last tag.\n",
  ".mcp.json": asJson({ mcpServers: { docs: { command: "npx", args: ["-y", "@example/docs-server@1.2.0"] } } }),
  "CLAUDE.md": "# Notes\n\nRun the tests before you commit.\n",
  "package.json": asJson({ name: "shop", scripts: { test: "node --test", lint: "eslint .", format: "prettier -w ." } }),
  ...Object.fromEntries(
    Array.from({ length: 200 }, (_, index) => [`src/part${index}.js`, `export const part = ${index};\n`]),
  ),
};

const project = () =>
  once("settings", (root) => {
    writeRepository(root, [
      ["main", PROJECT],
      ["change", { ".claude/settings.json": settings("Bash(curl:*)") }],
    ]);
    execFileSync("git", ["checkout", "--quiet", "change"], { cwd: root });
  });

export const settingsPullRequest = () => ({
  ...cardwarden(project(), "check", "--base", "main", "--head", "change"),
  says: /curl.*widens authority/,
});

function agentShield() {
  const program = join(installed("agentshield", "ecc-agentshield@1.6.0"), "ecc-agentshield/dist/index.js");
  // It ends with 2 when it finds something critical.
  return { cwd: project(), args: [program, "scan", "--path", "."], statuses: [0, 2], says: /curl/ };
}

export const ROWS = [
  {
    work: "a pull request that edits settings",
    against: "AgentShield",
    peer: true,
    rounds: 9,
    prepare: () => [settingsPullRequest(), agentShield()],
  },
];
