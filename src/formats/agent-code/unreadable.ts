import type { Detector } from "../../model/format.js";
import { isMinified } from "../in-code.js";

interface Sign {
  what: string;
  endings: RegExp;
  /** The text must match them all: one for the import, and one for building an agent. */
  patterns: RegExp[];
}

const [PYTHON, SCRIPT, JVM] = [/\.py$/, /\.[cm]?[jt]sx?$/, /\.(?:java|kt)$/];
const pythonImport = (modules: string): RegExp => new RegExp(`^[ \\t]*(?:from|import) (?:${modules})\\b`, "m");
const scriptImport = (packages: string): RegExp => new RegExp(`\\bfrom ["'](?:${packages})["'/]`);
const inPython = (what: string, modules: string, builds: RegExp): Sign => ({
  what,
  endings: PYTHON,
  patterns: [pythonImport(modules), builds],
});
const inScript = (what: string, packages: string, builds: RegExp): Sign => ({
  what,
  endings: SCRIPT,
  patterns: [scriptImport(packages), builds],
});

const SIGNS: readonly Sign[] = [
  { what: "A2A for Java", endings: JVM, patterns: [/import [\w.]*a2a/, /AgentCard(?:\.[bB]uilder)?\(/] },
  { what: "A2A for Go", endings: /\.go$/, patterns: [/\bAgentCard\{/] },
  { what: "A2A for .NET", endings: /\.cs$/, patterns: [/\bA2A\b/, /new AgentCard\b|AgentCard \w+ = new\(/] },
  { what: "A2A for Rust", endings: /\.rs$/, patterns: [/\buse a2a/, /\bAgentCard(?: \{|::)/] },
  { what: "ADK for Java", endings: JVM, patterns: [/import com\.google\.adk/, /Agent\.builder\(/] },
  { what: "ADK for Go", endings: /\.go$/, patterns: [/google\.golang\.org\/adk/, /agent\.New\(/] },
  { what: "LangChain4j", endings: JVM, patterns: [/import dev\.langchain4j/, /AiServices\.|@\w*AiService\b/] },
  {
    what: "Microsoft's .NET frameworks",
    endings: /\.cs$/,
    patterns: [/using Microsoft\.(?:SemanticKernel|Agents)/, /(?:new \w*|AI)Agent\b/],
  },
  {
    what: "a notebook",
    endings: /\.ipynb$/,
    patterns: [/"\s*from (?:google\.adk|agents|crewai|strands|langgraph|pydantic_ai)\b/],
  },
  inPython(
    "an `AgentCard` class from outside the A2A SDK",
    "(?!a2a\\b)[\\w.]+ import [\\w\\s,(]{0,500}AgentCard",
    /\bAgentCard\(\s*name=/,
  ),
  inPython("AutoGen", "autogen|autogen_agentchat", /Agent\(/),
  inPython("Microsoft Agent Framework", "agent_framework|semantic_kernel", /Agent\(|_agent\(/),
  inPython("LlamaIndex", "llama_index", /Agent(?:Workflow)?(?:\.from_\w+)?\(/),
  inPython("smolagents", "smolagents", /Agent\(/),
  inPython("Agno", "agno|phi", /Agent\(/),
  inPython("a LangChain executor", "langchain", /\.from_agent_and_tools\(|create_(?:json|sql|pandas\w*)_agent\(/),
  inPython("LiveKit Agents", "livekit", /\bAgent\([^)]{0,500}\btools=/),
  inScript("Convex", "@convex-dev/agent", /new Agent\(/),
  inScript("VoltAgent", "@voltagent", /new Agent\(/),
  inScript("LlamaIndex", "llamaindex|@llamaindex", /\bagent\(\{|Agent\(\{/),
  inScript("Genkit", "genkit", /\btools\s*:/),
];

/** A minifier renames variables, but keeps the keys of an agent's settings. */
const MINIFIED_AGENT =
  /[{,](?:instructions|system|systemPrompt|model):[^;]{0,500},(?:tools|allowedTools|mcpServers|handoffs):/;

/** The ways to build an agent that are common and are not read. */
export const unreadable: Detector["unreadable"] = {
  paths: /\.(?:py|[cm]?[jt]sx?|java|kt|go|cs|rs|ipynb)$/,
  // The pattern for building is the quicker to rule a file out.
  what: ({ path, text }) =>
    isMinified({ path, text }) && (MINIFIED_AGENT.test(text) || /\bnew \w*Agent\(\{[^;]{0,500}\btools: ?/.test(text))
      ? "minified JavaScript"
      : SIGNS.find(
          ({ endings, patterns }) => endings.test(path) && patterns.toReversed().every((pattern) => pattern.test(text)),
        )?.what,
};
