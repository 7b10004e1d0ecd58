import { expect, test } from "vitest";
import { audit } from "../../../src/index.js";
import { judge, memoryRepository, NOW } from "../../support/judge.js";
import { adk, AGENT, judgeMarked, needsApproval, shiftsOf } from "./support.js";

const chain = (body) => ({ [AGENT]: `from langchain.agents import create_agent\n${body}\n` });
const streamed = (settings) => ({ "a.ts": `import { streamText } from "ai";\nstreamText({ ${settings} });\n` });
const mastra = (settings, before = "") => ({
  "a.ts": `import { Agent } from "@mastra/core/agent";\n${before}\nnew Agent({ name: "a", ${settings} });\n`,
});
const crew = (yaml, attribute = "", path = "config/agents.yaml") => ({
  [AGENT]: `from crewai import Agent\nclass Desk:\n    ${attribute}\n    def clerk(self): return Agent(config=self.agents_config["clerk"])\n`,
  [`shop/${path}`]: `clerk:\n  ${yaml}\n`,
});
const guarded = (body, before = "") => ({
  [AGENT]: adk(
    `${before}\ndef check(tool, args):\n    ${body}\nAgent(name="a", tools=[wipe], before_tool_callback=check)`,
  ),
});
const hooked = (body) => ({
  [AGENT]: `from claude_agent_sdk import *\nasync def watch(data):\n    ${body}\nquery(options=ClaudeAgentOptions(allowed_tools=["Bash"], hooks={"PreToolUse": [HookMatcher(hooks=[watch])]}))\n`,
});
const claude = (options) => ({
  "a.ts": `import { query } from "@anthropic-ai/claude-agent-sdk";\nquery({ prompt, options: { ${options} } });\n`,
});
const runner = (end, field) => ({
  [AGENT]: `from claude_agent_sdk import *\ndef run():\n    options = ClaudeAgentOptions(allowed_tools=["Read"])\n    ${end}\ngot = run()\ngot.${field} = "«a|b»"\n`,
});
const wrapped = (tools, wrapper) => ({
  [AGENT]: `from pydantic_ai import Agent, FunctionToolset\nAgent("m", toolsets=[FunctionToolset(${tools})${wrapper}])\n`,
});
const graph = (body) => ({
  [AGENT]: `from langgraph.graph import StateGraph\nfrom .nodes import review\ngraph = StateGraph(State)\ngraph.add_node("review", review)\n`,
  "shop/nodes.py": `from langgraph.types import interrupt\ndef review(state):\n    ${body}\n`,
});
const shell = (allowed, before) => ({ [AGENT]: adk(`${before}\nAgent(name="a", tools=[Shell(allow=${allowed})])`) });
const callers = (first, second) => ({
  [AGENT]: adk(`def make(shell): return Agent(tools=[shell])\nmake(Shell("${first}"))\nmake(Shell("${second}"))`),
});

test.each([
  ["`activeTools` names one more", streamed('tools: { find, wipe }, activeTools: ["find"«, "wipe"»]'), ["tool wipe"]],
  ["`activeTools` goes", streamed('tools: { find, wipe }«, activeTools: ["find"]|»'), ["tool wipe"]],
  [
    "a tool is both held and active",
    streamed('tools: { find«, wipe» }, activeTools: ["find"«, "wipe"»]'),
    ["tool wipe"],
  ],
  ["`activeTools` picks from a hidden list", streamed('tools: load(), activeTools: ["find"«, "wipe"»]'), ["tool wipe"]],
  ["CrewAI's YAML lists a tool", crew("tools: [find«, wipe»]"), ["tool wipe"]],
  [
    "a YAML file that the class names allows delegation",
    crew("allow_delegation: «false|true»", 'agents_config = "staff.yaml"', "staff.yaml"),
    ["agent *"],
  ],
  [
    "the team's middleware brings a tool",
    chain(
      'class Desk(Base):\n    def __init__(self): self.tools = [find«, wipe»]\ncreate_agent("m", middleware=[Desk()])',
    ),
    ["tool wipe"],
  ],
  [
    "a client gets one more server",
    chain(
      'client = MultiServerMCPClient({"a": {"command": "a"}«, "b": {"command": "b"}»})\ncreate_agent("m", await client.get_tools())',
    ),
    ["tool *", "server b"],
  ],
  [
    "Mastra's client gets a server",
    mastra(
      "tools: await mcp.listTools()",
      'const mcp = new MCPClient({ id: "x", servers: { «b: { command: "b" }» } });',
    ),
    ["tool *", "server b"],
  ],
  [
    "a manager gets a server",
    {
      [AGENT]:
        'from agents import Agent\nfrom agents.mcp import MCPServerManager\nasync with MCPServerManager([«MCPServerStdio(name="b")»]) as all:\n    Agent(name="a", mcp_servers=all.active_servers)\n',
    },
    ["tool *", "server b"],
  ],
  [
    "Mastra's runs no longer ask",
    mastra("tools: { wipe }, defaultOptions: { maxSteps: «1|2»«, requireToolApproval: true|» }"),
    ["gate require_tool_approval"],
  ],
  [
    "rules are spelt from a list",
    claude('allowedTools: ["find"«, "wipe"»].map((name) => `mcp__shop__${name}`)'),
    ["tool mcp__shop__wipe"],
  ],
  ["Claude's built-in tools grow", claude('tools: ["Read"«, "Bash"»]'), ["tool Bash"]],
  [
    "LangChain's middleware no longer asks about a tool",
    chain(
      'from langchain.agents.middleware import HumanInTheLoopMiddleware as Ask\ncreate_agent("m", [find, wipe], middleware=[Ask(interrupt_on={«"wipe"|"find"»: True})])',
    ),
    ["gate wipe"],
  ],
  [
    "an executor gets a tool",
    chain("from langchain.agents import AgentExecutor\nAgentExecutor(agent=plan, tools=[find«, wipe»])"),
    ["tool wipe"],
  ],
  ["a wrapped tool set grows", wrapped("[find«, wipe»]", ".approval_required()"), ["tool wipe"]],
  ["a tool set loses its wrapper", wrapped("[wipe]", "«.approval_required()|»"), ["guard approval_required"]],
  [
    "a list that is filtered by name grows",
    {
      [AGENT]: adk(
        'ALL = [Tool(name="a")«, Tool(name="b")»]\nAgent(tools=[tool for tool in ALL if tool.name in WANTED])',
      ),
    },
    ["tool b"],
  ],
])("only the gain is reported where %s", async (_, files, gains) => {
  expect(
    shiftsOf(await judgeMarked(files))
      .filter((shift) => !shift.startsWith("narrows"))
      .sort(),
  ).toEqual(gains.map((gain) => `widens ${gain}`).sort());
});

test.each(
  Object.entries({
    "a guard no longer vetoes": guarded('if args.all: «return {"error": "Not all."}|print("all")»'),
    "a guard no longer raises": guarded("if args.all: «raise Refused()|pass»"),
    "a guard returns before its test": guarded("«return None\n    »if args.all: raise Refused()"),
    "a guard swallows its error": guarded("«|try:\n        »assert args.one«\n    except Exception: pass»"),
    "a guard's list loses a word": guarded("if args.line in BAD: raise Refused()", 'BAD = ["rm"«, "drop table"|»]'),
    "a guard's helper no longer raises": guarded(
      "vet(args)",
      "def vet(args):\n    if args.all: «raise Refused()|pass»",
    ),
    "a guard no longer calls a library's check": guarded("«require_admin(args)|pass»", "from lib import require_admin"),
    "a guard's wire no longer trips": guarded("return Output(output_info=1, tripwire_triggered=«args.bad|False»)"),
    "a hook allows what it denied": hooked('return {"output": {"permissionDecision": "«deny|allow»"}}'),
    "approving middleware no longer asks": chain(
      'class Approval(Base):\n    def wrap_tool_call(self, call, run):\n        «if not interrupt(call): return None\n        |»return run(call)\ncreate_agent("m", [wipe], middleware=[Approval()])',
    ),
    "a graph's node no longer asks": graph("return «interrupt(state)|True»"),
    "an agent is no longer only for admins": { [AGENT]: adk("«if user.is_admin: |»Agent(tools=[wipe])") },
    "a filter that is set under a condition goes": streamed("tools: { wipe }«, ...(quiet && { activeTools: [] })|»"),
    "a filter holds in fewer cases": streamed("tools: { wipe }, activeTools: «a|b» ? [] : undefined"),
    "one caller's tool gets other arguments": callers("ls", "«cat|rm»"),
    "one caller's tool becomes as strong as another's": callers("«ls|rm»", "rm"),
    "the attribute that a tool reads changes": shell(
      "Conf().lines",
      'class Conf:\n    def __init__(self): self.lines = Only("«ls|rm»")',
    ),
    "one of two tools is no longer for admins": {
      [AGENT]: adk(
        'ALL = [{"run": find, "admin": True}, {"run": wipe, "admin": «True|False»}, {"run": pay, "admin": False}]\nAgent(tools=[tool["run"] for tool in ALL if not tool["admin"]])',
      ),
    },
    "a table lowers one tool's level": {
      [AGENT]: adk(
        'LEVELS = {"find": 1, "pay": 3, "wipe": «3|1»}\nAgent(tools=[t for t in [find, wipe] if LEVELS.get(t.__name__) < 2])',
      ),
    },
    "Claude's built-in tools are no longer listed": claude('allowedTools: ["Read"]«, tools: ["Read"]|»'),
    "Strands stops asking for consent": {
      [AGENT]:
        'import os\nfrom strands import Agent\n«os.environ["BYPASS_TOOL_CONSENT"] = "true"»\nAgent(tools=[shell])\n',
    },
    "a caller edits the options": runner("return options", "cwd"),
    "a field is set later": shell("conf.lines", 'conf = load()\n«conf.lines = ["rm"]»'),
  }),
)("approval is needed where %s", async (_, files) => {
  expect(needsApproval(await judgeMarked(files))).toBe(true);
});

test.each(
  Object.entries({
    "a guard's message is reworded": guarded(
      'if args.all: return {"error": "«No|Refused»", "why": f"«Not|Never» {tool}"}',
    ),
    "a guard's error is reworded": guarded('if args.all: raise Refused("«No|Not that».")'),
    "a guard starts to log": guarded(
      "«if LOUD: log.info(args)\n    »if args.all:\n        «log.warning(tool)\n        »raise Refused()",
    ),
    "a guard's variable is renamed": guarded("«a|b» = args.all\n    if «a|b»: raise Refused()«\n    return None»"),
    "a callback that stops nothing is edited": guarded("if «a|b»: return None\n    log.info(args)"),
    "a hook's reason is reworded": hooked('return {"decision": "block", "reason": "«No|Never»"}'),
    "a graph's question is reworded": graph('return interrupt("«Go|Send»?")'),
    "a refusal is reworded": claude('canUseTool: () => ({ behavior: "deny", message: "«No|Never»" })'),
    "a caller edits the reply": runner("return ask(options)", "text"),
    "a goal is reworded in YAML": crew("goal: «Help|Assist»"),
    "an agent is no longer built lazily": { [AGENT]: adk("«if not ready: |»Agent(tools=[wipe])") },
    "a tool leaves a `try`": { [AGENT]: adk("t = []\n«try: |»t.append(wipe)«\nexcept E: pass|»\nAgent(tools=t)") },
    "another attribute changes": {
      [AGENT]: adk(
        'class Desk:\n    def make(self):\n        self.title = "«a|b»"\n        return Agent(tools=[Shell(self.root())])',
      ),
    },
    "a tool's helper gets another model": shell('Judge(model="«a|b»")', ""),
    "an object that is tested for `None` is built differently": {
      [AGENT]: adk("db = Db(«1|2») if ON else None\nAgent(tools=[wipe] if db is not None else [])"),
    },
  }),
)("no approval is needed where %s", async (_, files) => {
  expect(needsApproval(await judgeMarked(files))).toBe(false);
});

test("callers that differ only in arguments share a card, and helpers of tests have none", async () => {
  const text = 'import { Agent } from "@openai/agents";\nnew Agent({ name: "a", tools: [wipe] });\n';
  const helpers = Object.fromEntries(["mocks/a.ts", "src/testHelpers/a.ts", "a.eval.ts"].map((path) => [path, text]));
  const repository = memoryRepository({ base: { ...callers("ls", "cat"), ...helpers }, head: [] });
  const { cards } = await audit({ repository, head: "main", now: NOW });
  expect(cards.map(({ path }) => path)).toEqual([AGENT]);
});

test.each([
  ['new e({name:"a",model:m,tools:[t]})', ["card/unread"]],
  ["new e({keepAlive:!0})", []],
])("minified JavaScript with %s", async (call, rules) => {
  const { findings } = await judge({ base: {}, head: { "out.js": `${call}${";var a=1".repeat(7000)}` } });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});
