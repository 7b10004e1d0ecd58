/** What an argument of an agent holds. */
export type Holding = "tools" | "servers" | "agents" | "guards" | "gates";

/** An argument that grants or restrains by being set. */
export interface Switch {
  list: "tools" | "agents" | "commands" | "guards" | "gates";
  /** By default the argument's own name. */
  name?: string;
}

/** How a framework builds an agent. Arguments are named in snake_case, and stand for their camelCase too. */
export interface Framework {
  title: string;
  /** The packages, in either language, that it is imported from. */
  packages: readonly string[];
  /** Matches the last part of the name of a class or function that builds an agent. */
  builders: RegExp;
  /** The arguments that may be given by position. */
  positions?: readonly string[];
  holds: Readonly<Record<string, Holding>>;
  switches?: Readonly<Record<string, Switch>>;
  /** Matches the methods, decorators included, that give a built agent a tool. */
  addsTool?: RegExp;
  /** A tool filter that lists nothing lets every tool through. */
  emptyFilterAllowsAll?: boolean;
}

export const FRAMEWORKS: readonly Framework[] = [
  {
    title: "Google ADK",
    packages: ["google.adk", "@google/adk"],
    builders: /^(?:Llm|Sequential|Parallel|Loop|Base)?Agent$/,
    holds: {
      tools: "tools",
      sub_agents: "agents",
      before_tool_callback: "guards",
      before_model_callback: "guards",
      before_agent_callback: "guards",
    },
    switches: {
      code_executor: { list: "commands" },
      disallow_transfer_to_parent: { list: "guards" },
      disallow_transfer_to_peers: { list: "guards" },
    },
    emptyFilterAllowsAll: true,
  },
  {
    title: "OpenAI Agents",
    packages: ["agents", "@openai/agents", "@openai/agents-core", "@openai/agents-realtime"],
    builders: /^(?:Realtime|Sandbox)?Agent(?:\.create)?$/,
    positions: ["name"],
    holds: {
      tools: "tools",
      capabilities: "tools",
      mcp_servers: "servers",
      handoffs: "agents",
      input_guardrails: "guards",
      output_guardrails: "guards",
    },
  },
  {
    title: "CrewAI",
    packages: ["crewai"],
    builders: /^(?:Agent|Task)$/,
    holds: { tools: "tools", apps: "tools", mcps: "servers", guardrail: "guards", guardrails: "guards" },
    switches: {
      allow_delegation: { list: "agents", name: "*" },
      allow_code_execution: { list: "commands" },
      code_execution_mode: { list: "commands" },
      human_input: { list: "gates" },
    },
  },
  {
    title: "Strands",
    packages: ["strands", "@strands-agents/sdk"],
    builders: /^Agent$/,
    positions: ["model", "messages", "tools", "system_prompt"],
    holds: { tools: "tools", hooks: "guards" },
    switches: { load_tools_from_directory: { list: "tools", name: "*" } },
  },
  {
    title: "LangGraph",
    packages: ["langgraph", "langchain", "@langchain/langgraph"],
    builders: /^create(?:_react_agent|_agent|ReactAgent|Agent)$/,
    positions: ["model", "tools"],
    holds: {
      tools: "tools",
      middleware: "guards",
      post_model_hook: "guards",
      interrupt_before: "gates",
    },
  },
  {
    title: "Pydantic AI",
    packages: ["pydantic_ai"],
    builders: /^Agent$/,
    positions: ["model"],
    holds: {
      tools: "tools",
      builtin_tools: "tools",
      capabilities: "tools",
      toolsets: "servers",
      mcp_servers: "servers",
      prepare_tools: "guards",
    },
    addsTool: /^tool(?:_plain|set)?$/,
  },
];

export const PACKAGES = FRAMEWORKS.flatMap(({ packages }) => packages);

/** The framework whose agent a class or function with this dotted name builds. */
export function frameworkOf(fullName: string): Framework | undefined {
  const name = fullName.replace(/^npm:/, "");
  // Many teams call a package of their own `agents`, so only the SDK's own modules count.
  if (/^agents\.(?!(?:agent|realtime|sandbox)\.|\w+$)/.test(name)) return undefined;
  const builder = /\w+(?:\.create)?$/.exec(name)?.[0] ?? "";
  return FRAMEWORKS.find(
    ({ packages, builders }) =>
      builders.test(builder) && packages.some((one) => name.startsWith(one) && /[./@]/.test(name.charAt(one.length))),
  );
}

/** A package named `agents` in the repository is the team's own, unless it has a module that only the SDK has. */
export function isFramework(specifier: string, path: string, has: (path: string) => boolean): boolean {
  if (!/^agents(?:\.|$)/.test(specifier)) return PACKAGES.some((name) => `${specifier}.`.startsWith(`${name}.`));
  return has(path.replace(/(?<=^|\/)agents[./](?!.*\/agents[./]).*/, "agents/function_schema.py"));
}
