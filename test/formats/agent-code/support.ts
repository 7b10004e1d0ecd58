import { judge } from "../../support/judge.js";

export const AGENT = "shop/agent.py";
export const SCRIPT = "src/agent.ts";

export const adk = (body) =>
  `from google.adk.agents import Agent\nfrom google.adk.tools import AgentTool, FunctionTool, McpToolset\nfrom .tools import find, wipe\n${body}\n`;
export const openai = (body) => `from agents import Agent, HostedMCPTool, function_tool, handoff\n${body}\n`;
export const script = (body) =>
  `import { Agent, tool } from "@openai/agents";\nimport { find, wipe } from "./tools.js";\n${body}\n`;

/** Judges an edit that is marked inside the files: `«old|new»`, or `«new»` for an insertion. */
export function judgeMarked(files, options = {}) {
  const side = (replacement) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replace(/«(?:([^«»|]*)\|)?([^«»]*)»/g, replacement)]),
    );
  return judge({ base: side("$1"), head: side("$2"), ...options });
}

/** The changes of a report that are not `same`, as "authority kind name". */
export const shiftsOf = ({ cards }) =>
  cards
    .flatMap(({ changes }) => changes)
    .filter(({ authority }) => authority !== "same")
    .map(({ authority, capability }) => `${authority} ${capability?.kind} ${capability?.name}`);

export const needsApproval = ({ approval }) => approval.state !== "not-needed";
