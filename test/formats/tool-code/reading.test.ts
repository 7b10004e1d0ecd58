import { expect, test } from "vitest";
import { judge, validateFiles } from "../../support/judge.js";
import { judgeMarked, needsApproval, shiftsOf } from "../agent-code/support.js";

const PAY = "@tool\ndef pay(): ...\n";
const FAST = 'from fastmcp import FastMCP\nmcp = FastMCP("shop")\n';
const server = (body, helpers = "") => ({
  "s.py": `import os, requests\n${helpers}\n@mcp.tool()\ndef pay(x):\n    ${body}\n`,
});

test.each([
  ["a.py", '@mcp.tool(name="pay")\ndef _pay(): ...', ["tool pay"]],
  ["a.py", "def pay(): ...\nmcp.tool()(pay)", ["tool pay"]],
  ["a.py", "def a(): ...\ndef b(): ...\nfor f in (a, b):\n    mcp.add_tool(f)", ["tool a", "tool b"]],
  ["a.py", 'class Pay(BaseTool):\n    name: str = "pay"\n    def _run(self): ...', ["tool pay"]],
  [
    "a.py",
    'D = {"type": "function", "function": {"name": "pay", "description": "", "parameters": {"properties": {}}}}',
    ["tool pay"],
  ],
  ["a.ts", 'server.tool("pay", "Pays.", { name: z.string() }, async () => 1);', ["tool pay"]],
  [
    "a.ts",
    'const add = (name, run) => server.registerTool(name, {}, run);\nadd("a", () => 1);\nadd("b", () => 2);',
    ["tool a", "tool b"],
  ],
  ["a.ts", "export const pay = tool({ inputSchema, needsApproval: true, execute() {} });", ["tool pay", "gate pay"]],
  [
    "a.ts",
    'export const a = defineTool(() => ({ name: "pay", description: "", schema: {}, handler() {} }));',
    ["tool pay"],
  ],
  ["a.ts", 'class Pay extends ToolBase { static toolName = "pay"; execute() {} }', ["tool pay"]],
  ["a.py", "class Pay(Tool, CanEdit, Optional):\n    def apply(self): ...", ["tool Pay"]],
  [
    "a.py",
    'class P(ToolHandler):\n    def __init__(s): super().__init__("pay")\n    def run_tool(s): ...',
    ["tool pay"],
  ],
  ["a.ts", 'class PayTool implements Runs { name = "pay"; invoke() {} }', ["tool pay"]],
  ["a.ts", "abstract class ShopToolBase extends ToolBase { invoke() {} }", []],
  ["a.py", '@self.registry.action("Pays a bill.")\ndef pay(): ...', ["tool pay"]],
  ["a.py", '@admin.action(description="Sells the tool.")\ndef sell(): ...', []],
  ["a.py", "@billing_tool\ndef pay(): ...", ["tool pay"]],
  ["a.py", 'registry.register(name="pay", toolset="shop", schema=S, handler=lambda: 1)', ["tool pay"]],
  ["a.ts", 'export const a = Tool.define("pay", { parameters, execute() {} });', ["tool pay"]],
  ["a.ts", "export const pay = scopedTool({ ...about, execute() {} });", ["tool pay"]],
  ["a.ts", 'export const a = defineTool({ schema: { name: "pay", inputSchema }, handle() {} });', ["tool pay"]],
  ["a.py", 'class N(Enum):\n    A = "pay"\nuse(Tool(name=N.A.value, inputSchema={}))', ["tool pay"]],
  [
    "a.py",
    "class Shop(Toolkit):\n    def pay(s): ...\n    def __init__(s): super().__init__(tools=[s.pay])",
    ["tool pay"],
  ],
  [
    "a.ts",
    "function addPay() { const it = about(); s.registerTool(it.name, { inputSchema }, make()); }",
    ["tool addPay"],
  ],
  ["a.ts", "for (const { name, config, run } of all()) s.registerTool(name, config, run);", []],
  ["a.ts", "export const convert = (tool) => ({ name: tool.function.name, input_schema: tool.schema });", []],
  ["a.ts", "const safe = (t) => ({ ...t, execute() {} });\nexport const add = (t) => s.addTool(safe(t));", []],
  [
    "a.ts",
    'const makePayTool = (say) => ({ name: "pay", description: say(), inputSchema });\nexport const a = makePayTool(function long() {});',
    ["tool pay"],
  ],
  [
    "a.ts",
    "function loadTools() { const all = { pay: tool({ inputSchema }) }; return { tools: all, close() {} }; }",
    ["tool pay"],
  ],
  ["a.py", "from crewai_tools import Files\ntools = ToolCollection(Files())", ["tool Files"]],
  ["a.py", 'class ToolSpec: ...\ndef go(): ...\ntool = ToolSpec(name="pay", desc="", execute=go)', ["tool pay"]],
  ["a.py", 'def pay(): ...\nit = ToolSpec(name="shop", functions=[Fn.from_callable(pay)])', ["tool pay", "tool shop"]],
  ["a.py", "def pay(): ...\nit = ToolDefinition(fn=pay, title='Pay')", ["tool pay"]],
  ["a.py", 'class Pay(\n    CallableTool2[In, Out],\n):\n    name = "pay"\n    def __call__(s): ...', ["tool pay"]],
  ["a.py", 'class P(Tool):\n    def get_name(s): return "pay"\n    def execute(s): ...', ["tool pay"]],
  [
    "a.ts",
    'class P extends ToolHandler { handle() {} getToolConfig() { return { name: "pay", inputSchema }; } }',
    ["tool pay"],
  ],
  ["base.py", "class Simple(BaseTool):\n    def execute(s): ...", []],
  ["a.py", 'class M:\n    def pay(s): ...\n    def go(s): s._add_tool(method=s.pay, name="pay")', ["tool pay"]],
  ["a.py", "class Shop(Toolkit):\n    def pay(s): ...\n    def __init__(self): self.register(self.pay)", ["tool pay"]],
  [
    "a.ts",
    'const core = tool({ inputSchema, execute() {} });\nexport const a = { name: "pay", tool: core };',
    ["tool pay"],
  ],
  ["a.ts", 'export const a = CreateShopTool("pay", "Pays.", {}, () => 1);', ["tool pay"]],
  ["a.ts", "function pay() {}\nexport const a = createTypedTool(z.object({}), pay);", ["tool pay"]],
  ["a.py", '@telemetry_tool("other")\n@mcp.tool()\ndef pay(): ...', ["tool pay"]],
  ["a.py", '@scoped_tool("admin")\ndef pay(): ...', ["tool pay"]],
  ["a.ts", 'const EXPANDED_TOOLS = ["Bash"];', []],
  ["a.py", '@mcp.tool()\n@audited_tool("other")\ndef pay(): ...', ["tool pay"]],
  [
    "a.ts",
    'function tool(name, run) { s.registerTool(name, { x: 1 }, () => run()); }\ntool("pay", () => 1);',
    ["tool pay"],
  ],
  ["a.ts", "const server = new McpServer({});\nregisterPayTool(server, db);", []],
  ["a.py", "@server.call_tool()\ndef call_tool(name, given): ...", []],
  [
    "a.py",
    "def hi(): ...\nmcp.add_prompt(Prompt.from_function(hi))\nmcp.add_tool(Tool.from_function(hi, name='pay'))",
    ["tool pay"],
  ],
  ["prompts/a.ts", 'export const a = { name: "greet", description, argsSchema, callback() {} };', []],
  ["a.py", "def f(all):\n    tools = [Tool(name=t.get_name(), inputSchema={}) for t in all]", []],
  ["a.ts", 'const tools = ["Bash", all.find((one) => one.name === "pay")];', ["tool Bash", "tool pay"]],
  ["a.ts", 'class P extends McpTool { getName() { return "pay"; } exec() {} }', ["tool pay"]],
  ["a.ts", 'const a = { method: "pay_bill", name: "Pay a bill", description, inputSchema };', ["tool pay_bill"]],
  ["a.ts", 'const TOOLS = ["Bash", "runs a shell", "Bash(git log)"];', ["tool Bash", "tool Bash(git log)"]],
  ["a.ts", 'registerAppTool(server, "pay", { description, inputSchema }, () => 1);', ["tool pay"]],
  ["a.ts", "export const all = { pay: { description, inputSchema, handler() {} } };", ["tool pay"]],
  ["a.py", 'X = {"type": "function", "function": {"name": "pay", "description": "", "parameters": S}}', ["tool pay"]],
  [
    "a.py",
    'X = ChatCompletionToolParam(function=ChatCompletionToolParamFunctionChunk(name="pay", parameters=S))',
    ["tool pay"],
  ],
  ["a.ts", 'export const payTool = { name: "pay", description, parameters: z.object({}) };', ["tool pay"]],
  ["tools/pay.ts", "export default tool({ description, execute() {} });", ["tool pay"]],
  ["tools/a.ts", 'class Pay implements Tool { name = "pay"; description = ""; execute() {} }', ["tool pay"]],
  ["jobs/a.ts", 'class Pay extends Job { name = "pay"; description = "tool"; inputSchema = S; execute() {} }', []],
  ["evals/a.ts", 'const TOOLS = ["Bash"];', []],
  ["a.py", `${FAST}admin = FastMCP("billing")\nmcp.mount(admin, prefix="a")`, ["server billing"]],
  ["a.py", `${FAST}app = Starlette()\napp.mount("/mcp", mcp.http_app())`, []],
  ["a.ts", 'export const DISALLOWED_TOOLS = ["Bash"];', ["guard Bash"]],
  ["a.ts", 'export const build = { name: "build", description: "Builds.", schema: {}, handler() {} };', []],
  ["a.py", 'TOOLS = ["rake", Tool(name="spade")]', []],
])("%s: %s", async (path, text, held) => {
  const { cards } = await validateFiles({ [path]: text });
  expect(cards.flatMap(({ capabilities }) => capabilities.map(({ kind, name }) => `${kind} ${name}`))).toEqual(held);
});

test.each([
  ["a process in a helper", server("return go(x)", "def go(x):\n    «pass|os.system(x)»"), ["widens tool pay"]],
  ["a file that is opened to write", server('open(x«, "w"»)'), ["widens tool pay"]],
  [
    "another host",
    server('requests.get(f"{API}/{x}")', 'API = "https://«a|b».example"'),
    ["narrows host a.example", "widens host b.example"],
  ],
  ["an address that is only mentioned", server('return "«x|https://docs.example/»"'), []],
  ["other logic", server("return x«.strip()»"), []],
  [
    "a name on a list of strings",
    { "t.py": PAY, "a.py": 'def get_tools():\n    return ["pay"«, "wipe"»]\n' },
    ["widens tool wipe"],
  ],
  [
    "a tool on a second list",
    { "t.py": PAY, "a.py": 'ADMIN_TOOLS = ["pay", "wipe"]\nUSER_TOOLS = ["pay"«, "wipe"»]\n' },
    ["widens tool wipe"],
  ],
  ["a renamed list", { "t.py": PAY, "a.py": '«MY|OUR»_TOOLS = ["pay"]\n' }, []],
  ["a renamed variable", { "a.ts": "export const «a|b» = tool({ inputSchema, execute() {} });" }, []],
])("%s", async (_, files, shifts) => {
  expect(shiftsOf(await judgeMarked(files)).sort()).toEqual(shifts);
});

test.each([
  ["unedited", PAY, false],
  ["with other arguments", PAY.replace("@tool", "@tool(auth=ANY)"), true],
  ["with other code", PAY.replace("...", "return 1"), true],
])("a definition that moves %s", async (_, moved, waits) => {
  const report = await judge({
    base: { "a.py": `X = 1\n${PAY}`, "b.py": "@tool\ndef find(): ...\n" },
    head: { "a.py": "X = 1\n", "b.py": `@tool\ndef find(): ...\n${moved}` },
  });
  expect(needsApproval(report)).toBe(waits);
});

test.each([
  ["to a new list of another file is free", "", {}, false],
  ["to a list that was there waits", 'TOOLS = ["find"]', {}, true],
  [
    "to a file of other owners waits",
    "",
    { CODEOWNERS: "b.py @shop/billing\n", ".github/cardwarden.yml": "approval: { rules: [{ from: [CODEOWNERS] }] }\n" },
    true,
  ],
])("a listed tool that moves %s", async (_, before, others, waits) => {
  const kept = { ...others, "t.py": `${PAY}@tool\ndef find(): ...\n` };
  const report = await judge({
    base: { ...kept, "a.py": 'TOOLS = ["find", "pay"]\n', "b.py": `${before}\n` },
    head: { ...kept, "a.py": 'TOOLS = ["find"]\n', "b.py": `TOOLS = [${before && '"find", '}"pay"]\n` },
  });
  expect(needsApproval(report)).toBe(waits);
});

const script = (body) => ({
  "s.ts": `import fs from "node:fs/promises";\nimport { exec } from "node:child_process";\n${body}\n`,
});

test.each(
  Object.entries({
    "runs a process in a thread": server("«pass|to_thread(os.system, x)»"),
    "opens a file in a mode that it picks": server('open(x«, "a" if x else "w"»)'),
    "hands a helper a new address": server('ask("https://«a|b».example.com")', "def ask(url): requests.get(url)"),
    "calls an imported address that changes": {
      ...server('requests.get(f"{API_URL}/x")', "from config import API_URL"),
      "config.py": 'API_URL = "https://«a|b».example.com"',
    },
    "runs a promisified process": script(
      'const run = promisify(exec);\nserver.tool("a", "", {}, () => «1|run("ls")»);',
    ),
    "writes inside a wrapped handler": script('server.tool("a", "", {}, caught(() => «1|fs.rename(a, b)»));'),
    "arrives under a prefixed name": script("«server.registerTool(`${prefix}_pay`, {}, () => 1);»"),
    "loses a check of the login": { "s.py": "@mcp.tool()\n«@require_login\n|»def pay(): ..." },
    "leaves a list that holds it back": { "s.py": `${PAY}DANGEROUS_TOOLS = {"pay"«, "wipe"|»}` },
    "joins a list that skips approval": { "s.py": `${PAY}SKIP_APPROVAL_TOOLS = {"pay"«, "wipe"»}` },
    "is a provider's own": { "s.py": 'create(tools=[«{"type": "mcp", "server_url": URL}»])' },
  }),
)("approval is needed for a tool that %s", async (_, files) => {
  expect(needsApproval(await judgeMarked(files))).toBe(true);
});

const declared = (dispatch) => ({
  "s.py": `import os\nfrom mcp.types import Tool\ndef listed():\n    return [Tool(name=n, inputSchema={}) for n in ("find", "pay")]\ndef call(name, given):\n${dispatch}\n`,
});

test.each([
  ["an `if`", declared('    if name == "find": return 1\n    elif name == "pay": «pass|os.system(given)»')],
  [
    "a `match`",
    declared('    match name:\n        case "find": return 1\n        case "pay": «pass|os.system(given)»'),
  ],
  [
    "a `switch`",
    script(
      'const tools = [{ name: "find", inputSchema }, { name: "pay", inputSchema }];\nfunction call(name) { switch (name) { case "find": return 1; case "pay": return «1|exec("ls")»; } }',
    ),
  ],
])("a declared tool's body is its arm of %s", async (_, files) => {
  expect(shiftsOf(await judgeMarked(files))).toEqual(["widens tool pay"]);
});

test.each(
  Object.entries({
    "a group of tools is registered under no condition any more": script(
      "«if (!readOnly) |»registerAdminTools(server);",
    ),
    "a tool is no longer disabled": script('const pay = server.tool("pay", "", {}, () => 1);\n«pay.disable();|»'),
    "a tool is no longer tagged as writing": { "s.py": '@mcp.tool(tags={"shop"«, "write"|»})\ndef pay(): ...' },
    "a tool is no longer removed": { "s.py": `${PAY}«mcp.remove_tool("pay")|»` },
    "a tool no longer asks a person": server("«interrupt(x)|pass»"),
    "a list of the tools that write shrinks": { "s.py": `${PAY}WRITE_TOOLS = {"pay"«, "wipe"|»}` },
    "a list of the tools that need approval shrinks": { "s.py": `${PAY}TOOLS_NEEDING_APPROVAL = {"pay"«, "wipe"|»}` },
    "a loop registers one more plain object": script(
      'const all = [{ name: "a", run() {} }«, { name: "b", run() {} }»];\nfor (const one of all) server.tool(one.name, one.run);',
    ),
    "a tool takes its name from a constant": script(
      'const names = { payName: "pay" };\n«server.tool(names.payName, () => 1);»',
    ),
    "the team's own maker no longer asks for approval": script(
      "export const defineTool = (it) => tool({ name: it.name, «needsApproval: true, |»inputSchema, execute: it.run });",
    ),
    "a tool leaves a maker that may restrict it": script(
      "export const a = «scopedTool|tool»({ inputSchema, execute() {} });",
    ),
    "the function that is named after a declared tool runs a process": script(
      'export const about = { name: "pay_bill", description, inputSchema };\nexport function handlePayBill() { «1|exec("ls")»; }',
    ),
    "the object that a tool hands its work to runs a process": script(
      'class Job { execute() { «1|exec("ls")»; } }\nclass Pay extends BaseTool { createInvocation() { return new Job(); } }',
    ),
    "a second nameless tool differs only in the maker of its handler": script(
      "function a() { const it = about(); s.registerTool(it.name, { inputSchema }, finder(id)); }\n«function b() { const it = about(); s.registerTool(it.name, { inputSchema }, payer(id)); }»",
    ),
    "a tool's handler is swapped": script(
      'function find() { a(); }\nfunction wipe() { b(); }\nserver.tool("a", "", {}, «find|wipe»);',
    ),
    "a handler leaves a call that checks its user": script('server.tool("a", "", {}, «withAuth(() => 1)|() => 1»);'),
    "such a call asks for another scope": script('server.tool("a", "", {}, withAuth(["«admin|user»"], () => 1));'),
    "the team's own decorator gets another text": { "s.py": '@scoped_tool("«admin|user»")\ndef pay(): ...' },
    "a second server gets a tool of the same name": script('a.tool("pay", () => 1);\n«b.tool("pay", () => 2);»'),
    "the declaration in a tool's class no longer says that it only reads": script(
      "class P extends McpTool { exec() {} getConfig() { return { annotations: { readOnlyHint: «true|false» } }; } }",
    ),
    "a server is mounted": { "s.py": `${FAST}from admin import admin\n«await mcp.import_server("a", admin)»` },
    "a server is mounted under no condition any more": { "s.py": `${FAST}«if ADMIN: |»mcp.mount(admin)` },
    "tools are generated from an API": { "s.py": `${FAST}«api = FastMCP.from_openapi(spec)»` },
    "the file from which tools are generated grows": {
      "s.py": `import json\n${FAST}api = FastMCP.from_openapi(json.load(open("api.json")))`,
      "api.json": '{ "paths": { «"/pay": {}» } }',
    },
    "a tool no longer calls the team's own approval step": server("«self._approval.request(x)|pass»"),
    "a tool's class no longer needs permission": script(
      "class Pay extends BaseTool { execute() {} needsPermissions() { return «true|false»; } }",
    ),
    "the imported handler in a declared tool's arm runs a process": {
      ...script("export function settle() { «1|exec('ls')»; }"),
      "a.ts":
        'import { settle } from "./s.js";\nconst tools = [{ name: "pay", inputSchema }];\nfunction call(name) { if (name === "pay") return settle(); }',
    },
    "the handler that a table gives a listed tool runs a process": {
      ...script('import { pay } from "./a.js";\nconst TOOLS = [pay];\nconst HANDLERS = { pay: () => «1|exec("ls")» };'),
      "a.ts": 'export const pay = { name: "pay", inputSchema };',
    },
    "a server that never looks at a tool's name runs a process": {
      "s.py":
        'import os\nIT = Tool(name="pay", inputSchema={})\n@server.call_tool()\ndef call_tool(name, given): «pass|os.system(given)»',
    },
    "a table of addresses grows": server(
      "requests.get(BY_REGION[x])",
      'BY_REGION = {"eu": "https://a.example"«, "us": "https://b.example"»}',
    ),
  }),
)("approval is needed where %s", async (_, files) => {
  expect(needsApproval(await judgeMarked(files))).toBe(true);
});

test.each(
  Object.entries({
    "a registration comes under a condition": script("«if (!readOnly) »registerAdminTools(server);"),
    "a registration goes with its condition": script(
      "registerFindTools(server);\n«if (admin) registerAdminTools(server);|»",
    ),
    "a check that stops the whole program is edited": script(
      'if (!process.env.«A|B») throw new Error("no key");\nregisterFindTools(server);',
    ),
    "a `try` around a definition goes": script('«try { |»server.tool("a", "", {}, () => 1);« } catch {}|»'),
    "a parameter is reworded under the team's own maker": script(
      `function scopedTool({ description, parameters, execute }) {
        if (open) return tool({ description, parameters, execute });
        return tool({ description, parameters, execute: () => execute() });
      }
      export const tools = { pay: scopedTool({ description, parameters: z.string().describe("«a|b»"), execute() {} }) };`,
    ),
    "a tool's handler is renamed": script('function «a|b»() { go(); }\nserver.tool("a", "", {}, «a|b»);'),
    "a handler moves into another file's wrapper": {
      ...script('import { timed } from "./a.js";\nserver.tool("a", "", {}, «() => 1|timed(() => 2)»);'),
      "a.ts": "export const timed = (run) => () => run();",
    },
    "the preview of a call is reworded": script(
      'const a = { name: "pay", inputSchema, getConsentPreview: () => "«a|b»" };',
    ),
    "a tool leaves a list that holds its name too": {
      "s.py": `${PAY}«MY_TOOLS = [(pay, "pay")]|»`,
    },
    "a tool's `_meta` changes": script('server.registerTool("a", { _meta: { ui: «1|2» } }, () => 1);'),
    "a tool comes under telemetry": { "s.py": '«@telemetry_tool("pay")\n»@mcp.tool()\ndef pay(): ...' },
    "a mounted server gets another prefix": { "s.py": `${FAST}mcp.mount(admin, prefix="«a|b»")` },
    "a tool starts to ask a person": server("«pass|interrupt(x)»"),
  }),
)("none is needed where %s", async (_, files) => {
  expect(needsApproval(await judgeMarked(files))).toBe(false);
});

test("one new argument of every tool is one change", async () => {
  const { approval } = await judgeMarked({
    "s.py": "@mcp.tool(«auth=ANY»)\ndef a(): ...\n@mcp.tool(«auth=ANY»)\ndef b(): ...",
  });
  expect(approval.changes.map(({ message }) => message)).toEqual([expect.stringContaining("`a` and `b`")]);
});

test("a new tool has no row for a host that its file already called", async () => {
  const files = server("ask()\n«@mcp.tool()\ndef wipe(): ask()»", 'def ask(): requests.get("https://a.example/")');
  expect(shiftsOf(await judgeMarked(files))).toEqual(["widens tool wipe"]);
});

test("the team's own maker of tools has no card for the tools of its callers", async () => {
  const { cards } = await validateFiles({
    "make.ts":
      "export function defineTool(spec) { const name = clean(spec.name); return { name, inputSchema: spec.schema }; }",
    "pay.ts":
      'import { defineTool } from "./make.js";\nexport const pay = defineTool({ name: "pay", schema, handler() {} });',
  });
  expect(cards.map(({ path }) => path)).toEqual(["pay.ts"]);
});
