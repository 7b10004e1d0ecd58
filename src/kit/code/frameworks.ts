import type { Reach } from "../../model/reach.js";
import type { Subject } from "../../syntaxes/code/modules.js";

/**
 * What an argument holds. `rules` and `bans` are written as in Claude Code's settings, `subagents` are definitions of
 * further agents, and `extensions` are middleware and plugins, which may grant as well as restrain.
 */
export type Holding =
  | "tools"
  | "servers"
  | "agents"
  | "subagents"
  | "guards"
  | "gates"
  | "extensions"
  | "rules"
  | "bans"
  | "mode"
  | "limit";

/** A capability that an agent has by a switch, or by default. */
export interface Grant {
  list: "tools" | "agents" | "commands" | "guards" | "gates";
  /** By default the argument's own name. */
  name?: string;
  reach?: Reach[];
}

/** One way in which a framework builds an agent. Arguments are named in snake_case, and stand for their camelCase too. */
export interface Framework {
  title: string;
  /** The packages, in either language, that it is imported from. */
  packages: readonly string[];
  /** The classes and functions that build it. */
  builders: readonly string[];
  /** The methods that build it on any object, such as a model, if they are given an argument that it `holds`. */
  methods?: RegExp;
  /** The arguments that Python may give by position. */
  positions?: readonly string[];
  /** The argument whose fields are arguments too. */
  options?: string;
  /** The YAML file that a class's `config=self.agents_config["desk"]` reads, unless the class names another. */
  configFile?: string;
  holds: Readonly<Record<string, Holding>>;
  /** The arguments that name the tools which the model may call, of those that it holds. */
  filters?: readonly string[];
  /** The arguments that grant or restrain by being set. */
  switches?: Readonly<Record<string, Grant>>;
  /** The arguments that hold further arguments. One that cannot be read is compared as a whole. */
  nested?: readonly string[];
  /** What the agent has if an argument is not given. */
  defaults?: Readonly<Record<string, Grant[]>>;
  /** What the agent always has. */
  brings?: Grant[];
  /** The arguments, beside `HARMLESS`, that give no authority. A change of any other is `unknown`. */
  harmless: string;
  /** The environment variable that makes its own tools run without asking. */
  skipsConsentBy?: string;
  /** The variables that give no authority, where `env` sets them. */
  harmlessVariables?: RegExp;
  /** It is no agent by itself, and has a card only if it grants or restrains something. */
  isAccessory?: boolean;
  /** Matches the methods, decorators included, that give a built agent a tool. */
  addsTool?: RegExp;
  /** The languages in which a server's filter that lists nothing lets every tool through. */
  emptyFilterAllowsAll?: readonly string[];
}

/** The arguments that are harmless in every framework. */
export const HARMLESS =
  "name id description model llm instruction instructions system system_prompt prompt messages model_settings " +
  "output_type output_schema response_format metadata verbose debug retries max_retries temperature max_tokens timeout";

/** A model's settings may ask the provider itself for tools, and `toolChoice: "none"` holds every tool back. */
const ASKS_PROVIDER = /^(?:tools|mcp_?servers|container)$/i;
export const HARMLESS_UNLESS: Readonly<Record<string, RegExp>> = {
  model_settings: ASKS_PROVIDER,
  provider_options: ASKS_PROVIDER,
  generate_content_config: ASKS_PROVIDER,
  tool_choice: /^none$/,
};

const ADK = {
  title: "Google ADK",
  packages: ["google.adk", "@google/adk"],
  emptyFilterAllowsAll: ["python", "typescript"],
};
const OPENAI = {
  title: "OpenAI Agents",
  packages: ["agents", "@openai/agents", "@openai/agents-core", "@openai/agents-realtime"],
  emptyFilterAllowsAll: ["typescript"],
};
const CREWAI = { title: "CrewAI", packages: ["crewai"], nested: ["config"] };
const LANGGRAPH = {
  title: "LangGraph",
  packages: ["langgraph", "langgraph_supervisor", "langchain", "langchain_core", "langchain_classic", "@langchain"],
};
const DEEP_AGENTS = { title: "Deep Agents", packages: ["deepagents"] };
const AI_SDK = {
  title: "Vercel AI SDK",
  packages: ["ai"],
  holds: { tools: "tools" },
  filters: ["active_tools", "experimental_active_tools"],
  harmless:
    "tool_choice stop_when max_steps max_output_tokens top_p top_k seed presence_penalty frequency_penalty " +
    "stop_sequences abort_signal headers output experimental_output experimental_telemetry " +
    "experimental_transform experimental_generate_message_id include_raw_chunks on_chunk on_error on_finish on_abort " +
    "on_step_finish call_options_schema provider_options",
} as const;

const OPENAI_AGENT = {
  ...OPENAI,
  positions: ["name"],
  holds: {
    tools: "tools",
    mcp_servers: "servers",
    handoffs: "agents",
    input_guardrails: "guards",
    output_guardrails: "guards",
    capabilities: "extensions",
    hooks: "extensions",
  },
  harmless: "handoff_description tool_use_behavior reset_tool_choice mcp_config base_instructions voice",
} as const;

const LANGGRAPH_HARMLESS =
  "state_schema context_schema config_schema checkpointer checkpoint_saver store cache version state_modifier";

export const FRAMEWORKS: readonly Framework[] = [
  {
    ...ADK,
    builders: ["Agent", "LlmAgent", "BaseAgent", "SequentialAgent", "ParallelAgent", "LoopAgent", "ManagedAgent"],
    holds: {
      tools: "tools",
      sub_agents: "agents",
      before_tool_callback: "guards",
      before_model_callback: "guards",
      before_agent_callback: "guards",
      after_tool_callback: "extensions",
      after_model_callback: "extensions",
      after_agent_callback: "extensions",
      max_iterations: "limit",
    },
    switches: {
      code_executor: { list: "commands", reach: ["run"] },
      disallow_transfer_to_parent: { list: "guards" },
      disallow_transfer_to_peers: { list: "guards" },
    },
    harmless:
      "global_instruction static_instruction generate_content_config include_contents input_schema output_key planner mode",
  },
  {
    ...ADK,
    builders: ["App", "Runner", "InMemoryRunner"],
    holds: { plugins: "extensions" },
    harmless:
      "root_agent agent app app_name events_compaction_config context_cache_config resumability_config " +
      "session_service artifact_service memory_service auto_create_session",
    positions: ["agent"],
    isAccessory: true,
  },
  { ...OPENAI_AGENT, builders: ["Agent", "Agent.create", "RealtimeAgent"] },
  {
    ...OPENAI_AGENT,
    builders: ["SandboxAgent"],
    defaults: {
      capabilities: [
        { list: "tools", name: "Shell", reach: ["run"] },
        { list: "tools", name: "Filesystem", reach: ["write"] },
      ],
    },
  },
  {
    ...OPENAI,
    builders: ["RunConfig", "Runner"],
    holds: { input_guardrails: "guards", output_guardrails: "guards" },
    harmless: "model_provider tracing tracing_disabled workflow_name trace_id group_id trace_metadata",
    isAccessory: true,
  },
  {
    ...CREWAI,
    builders: ["Agent"],
    configFile: "config/agents.yaml",
    holds: { tools: "tools", apps: "tools", mcps: "servers", guardrail: "guards" },
    switches: {
      allow_delegation: { list: "agents", name: "*" },
      allow_code_execution: { list: "commands", reach: ["run"] },
      code_execution_mode: { list: "commands", reach: ["run"] },
    },
    harmless:
      "role goal backstory cache memory max_iter max_rpm max_execution_time max_retry_limit function_calling_llm " +
      "use_system_prompt system_template prompt_template response_template respect_context_window multimodal " +
      "inject_date date_format planning planning_config reasoning max_reasoning_attempts embedder llm_timeout async_execution",
  },
  {
    ...CREWAI,
    builders: ["Task"],
    configFile: "config/tasks.yaml",
    holds: { tools: "tools", guardrail: "guards", guardrails: "guards" },
    switches: { human_input: { list: "gates" } },
    // A task that lists no tools has all of its agent's.
    defaults: { tools: [{ list: "tools", name: "*" }] },
    harmless: "expected_output context async_execution output_json output_pydantic markdown",
    isAccessory: true,
  },
  {
    title: "Strands",
    packages: ["strands", "@strands-agents/sdk"],
    builders: ["Agent"],
    positions: ["model", "messages", "tools", "system_prompt"],
    holds: { tools: "tools", hooks: "extensions", plugins: "extensions" },
    skipsConsentBy: "BYPASS_TOOL_CONSENT",
    switches: { load_tools_from_directory: { list: "tools", name: "*" } },
    harmless:
      "agent_id callback_handler conversation_manager session_manager state trace_attributes structured_output_model " +
      "structured_output_schema record_direct_tool_call retry_strategy printer",
  },
  {
    ...LANGGRAPH,
    builders: ["create_react_agent", "create_agent", "create_tool_calling_agent", "createReactAgent", "createAgent"],
    positions: ["model", "tools", "prompt"],
    holds: { tools: "tools", middleware: "extensions", post_model_hook: "guards", interrupt_before: "gates" },
    harmless: LANGGRAPH_HARMLESS,
  },
  {
    ...LANGGRAPH,
    builders: ["AgentExecutor", "initialize_agent"],
    positions: ["tools", "llm"],
    holds: { tools: "tools" },
    harmless:
      "agent memory max_iterations max_execution_time handle_parsing_errors return_intermediate_steps callbacks",
    isAccessory: true,
  },
  {
    ...LANGGRAPH,
    builders: ["create_supervisor", "createSupervisor"],
    positions: ["agents"],
    holds: { agents: "agents", tools: "tools", post_model_hook: "guards" },
    harmless: `${LANGGRAPH_HARMLESS} output_mode supervisor_name add_handoff_back_messages`,
  },
  {
    ...LANGGRAPH,
    builders: ["StateGraph"],
    positions: ["state_schema", "context_schema"],
    holds: {},
    harmless: `${LANGGRAPH_HARMLESS} input input_schema output`,
    isAccessory: true,
  },
  {
    ...LANGGRAPH,
    builders: ["ToolNode", "bind_tools", "bindTools"],
    methods: /^bind_?[tT]ools$/,
    positions: ["tools"],
    holds: { tools: "tools", wrap_tool_call: "guards", awrap_tool_call: "guards" },
    harmless: "tags handle_tool_errors messages_key tool_choice parallel_tool_calls strict",
    isAccessory: true,
  },
  {
    ...LANGGRAPH,
    builders: ["compile"],
    methods: /^compile$/,
    holds: { interrupt_before: "gates", interrupt_after: "gates" },
    harmless: LANGGRAPH_HARMLESS,
    isAccessory: true,
  },
  {
    ...DEEP_AGENTS,
    builders: ["create_deep_agent", "async_create_deep_agent", "createDeepAgent"],
    positions: ["model", "tools"],
    holds: { tools: "tools", middleware: "extensions", subagents: "subagents", interrupt_on: "gates" },
    brings: [
      { list: "tools", name: "read_file", reach: ["read"] },
      { list: "tools", name: "write_file", reach: ["write"] },
    ],
    // The default backend keeps files in the graph's state. Another may be a disk or a shell.
    switches: { backend: { list: "commands", name: "execute", reach: ["run"] } },
    harmless: LANGGRAPH_HARMLESS,
  },
  {
    ...DEEP_AGENTS,
    builders: ["SubAgentMiddleware", "createSubAgentMiddleware"],
    holds: {
      subagents: "subagents",
      default_tools: "tools",
      default_middleware: "extensions",
      default_interrupt_on: "gates",
    },
    harmless: "default_model task_description",
    isAccessory: true,
  },
  {
    title: "Pydantic AI",
    packages: ["pydantic_ai"],
    builders: ["Agent"],
    positions: ["model"],
    holds: {
      tools: "tools",
      builtin_tools: "tools",
      native_tools: "tools",
      capabilities: "extensions",
      toolsets: "servers",
      mcp_servers: "servers",
      prepare_tools: "guards",
    },
    harmless:
      "deps_type result_type validation_context defer_model_check end_strategy tool_timeout max_concurrency " +
      "output_retries result_retries instrument history_processors event_stream_handler",
    addsTool: /^tool(?:_plain|set)?$/,
  },
  {
    title: "Claude Agent SDK",
    packages: ["claude_agent_sdk", "claude_code_sdk", "@anthropic-ai/claude-agent-sdk", "@anthropic-ai/claude-code"],
    builders: ["ClaudeAgentOptions", "ClaudeCodeOptions", "query"],
    options: "options",
    harmlessVariables:
      /^(?:CLAUDE_CODE_(?:AUTO_COMPACT_WINDOW|MAX_OUTPUT_TOKENS)|MAX_(?:THINKING|MCP_OUTPUT)_TOKENS|\w+_TIMEOUT(?:_MS)?|ANTHROPIC_(?:\w+_)?MODEL|DISABLE_(?:TELEMETRY|AUTOUPDATER))$/,
    holds: {
      allowed_tools: "rules",
      disallowed_tools: "bans",
      mcp_servers: "servers",
      agents: "subagents",
      permission_mode: "mode",
      max_budget_usd: "limit",
    },
    harmless:
      "append_system_prompt custom_system_prompt fallback_model continue continue_conversation resume resume_session_at " +
      "session_id fork_session persist_session max_turns max_thinking_tokens thinking effort output_format title " +
      "abort_controller include_partial_messages include_hook_events max_buffer_size stderr debug_stderr debug_file " +
      "enable_file_checkpointing load_timeout_ms",
  },
  { ...AI_SDK, builders: ["ToolLoopAgent", "Experimental_Agent"] },
  { ...AI_SDK, builders: ["streamText", "generateText", "experimental_streamText"], isAccessory: true },
  {
    title: "Mastra",
    packages: ["@mastra/core"],
    builders: ["Agent"],
    holds: {
      tools: "tools",
      workflows: "tools",
      client_tools: "tools",
      toolsets: "servers",
      agents: "agents",
      input_processors: "extensions",
      output_processors: "extensions",
    },
    nested: ["default_options", "default_generate_options", "default_stream_options"],
    filters: ["active_tools"],
    switches: { require_tool_approval: { list: "gates" }, workspace: { list: "commands", reach: ["run", "write"] } },
    harmless: `memory voice scorers evals mastra ${AI_SDK.harmless}`,
  },
];

/** A framework's own middleware, plugins and capabilities, by what they do. Adding or removing any other is `unknown`. */
export const EXTENSIONS: [names: RegExp, effect: "harmless" | "guard" | Reach[]][] = [
  [/^(?:ShellToolMiddleware|Shell)$/i, ["run"]],
  [/^(?:Filesystem|FilesystemMiddleware)$/i, ["write"]],
  [/^(?:WebSearch|WebFetch|XSearch)$/, ["network"]],
  [/^(?:HumanInTheLoop|PII|ModelCallLimit|ToolCallLimit)Middleware$|^PrepareTools$/i, "guard"],
  [/^(?:ModerationProcessor|PIIDetector|PromptInjectionDetector|SystemPromptScrubber)$/, "guard"],
  [/^(?:TokenLimiter(?:Processor)?|ProviderHistoryCompat|ToolCallFilter|BatchPartsProcessor)$/, "harmless"],
  [
    /^(?:Summarization|PatchToolCalls|ModelFallback|ModelRetry|ToolRetry|TodoList|ContextEditing|\w*PromptCaching)Middleware$/i,
    "harmless",
  ],
  [/^(?:Compaction|Thinking|Instrumentation|ProcessHistory|ReinjectSystemPrompt|LoggingPlugin)$/, "harmless"],
];

export const PACKAGES = [...new Set(FRAMEWORKS.flatMap(({ packages }) => packages))];
const OTHER_PACKAGES = [
  "mcp",
  "fastmcp",
  "@modelcontextprotocol",
  "crewai_tools",
  "strands_tools",
  "langchain_community",
];

const isFrom = (name: string, packages: readonly string[]): boolean =>
  packages.some((one) => name.startsWith(one) && /^[./@]?$/.test(name.charAt(one.length)));

/** The framework whose agent a class or function with this dotted name builds. */
export function frameworkOf(name: string): Framework | undefined {
  // Many teams call a package of their own `agents`, so only the SDK's own modules count.
  if (/^agents\.(?!(?:agent|realtime|sandbox|run|run_config)\.|\w+$)/.test(name)) return undefined;
  const builder = /\w+(?:\.create)?$/.exec(name)?.[0] ?? "";
  return FRAMEWORKS.find(({ packages, builders }) => builders.includes(builder) && isFrom(name, packages));
}

export const AGENTS: Subject = {
  /** A package named `agents` in the repository is the team's own, unless it has a module that only the SDK has. */
  isFramework: (specifier, path, library) =>
    isFrom(specifier.replace(/^npm:/, ""), [...PACKAGES, ...OTHER_PACKAGES]) &&
    (path === undefined ||
      !/^(?:agents|ai|mcp)\b/.test(specifier) ||
      library.has(path.replace(/(?<=^|\/)agents[./](?!.*\/agents[./]).*|$/, "agents/function_schema.py"))),
};
