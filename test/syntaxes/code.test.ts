import { describe, expect, test } from "vitest";
import { renderText } from "../../src/reporters/text.js";
import { adk, AGENT, judgeMarked, needsApproval, script, SCRIPT, shiftsOf } from "../formats/agent-code/support.js";

describe("the callers of a function with a common name", () => {
  const others = (ending, text) =>
    Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`jobs/job${index}.${ending}`, text]));
  const python = {
    ...others("py", "import asyncio\nasyncio.run(work())\n"),
    "shop/desk.py": 'from strands import Agent\ndef run(given):\n    return Agent(name="a", tools=given)\n',
    "shop/__init__.py": "from .desk import run\n",
  };
  const typescript = {
    ...others("ts", "runner.run(work);\n"),
    "shop/desk.ts": script('export const run = (given) => new Agent({ name: "a", tools: given });'),
    "shop/index.ts": 'export * from "./desk.js";\n',
  };

  test.each([
    ["from shop.desk import run", "run"],
    ["from shop import (\r\n    other,\r\n    run,  # the desk (new)\r\n)", "run"],
    ["from shop import run as start", "start"],
    ["from shop import *", "run"],
    ["import shop", "shop.run"],
    ["import shop.desk as front", "front.run"],
    ["from shop import desk", "desk.run"],
  ])("are found after %j", async (imports, callee) => {
    const report = await judgeMarked({ ...python, "app.py": `${imports}\n${callee}([find«, wipe»])\n` });
    expect(shiftsOf(report)).toEqual(["widens tool wipe"]);
  });

  test.each([
    ['import {\n  run as start,\n} from "./shop";', "start"],
    ['import * as front from "./shop/index.js";', "front.run"],
    ['const { run } = await import("./shop/desk.js");', "run"],
  ])("are found after %j", async (imports, callee) => {
    const report = await judgeMarked({ ...typescript, "app.ts": `${imports}\n${callee}([find«, wipe»]);\n` });
    expect(shiftsOf(report)).toEqual(["widens tool wipe"]);
  });
});

test("a case that starts to run on into another needs approval", async () => {
  const byRole = (ending) => ({
    [SCRIPT]: script(
      `const tools = [];\nswitch (role) {\n  case "guest": { tools.push(find); ${ending} }\n  case "admin": tools.push(wipe);\n}\nnew Agent({ name: "a", tools });`,
    ),
  });
  expect(needsApproval(await judgeMarked(byRole("«break;|»")))).toBe(true);
  expect(needsApproval(await judgeMarked(byRole("«log(role);» break;")))).toBe(false);
});

test.each([
  [
    "a name that a module lacks is none of its exports",
    { [AGENT]: adk('import kit\nAgent(name="a", tools=kit.missing)'), "kit.py": "ALL = [«wipe»]\n" },
  ],
  [
    "one part of an unpacked result is no member of the other",
    {
      [AGENT]: adk(
        'import lib\ndef make():\n    a = Agent(name="a", tools=[find])\n    return a, 1\na, n = make()\n«lib.report(a)»',
      ),
    },
  ],
])("%s", async (_name, files) => expect(shiftsOf(await judgeMarked(files))).toEqual([]));

test("a tool that joins several lists is one line, which names them", async () => {
  const kit = "from agents import function_tool\n@function_tool\ndef find(): ...\n@function_tool\ndef wipe(): ...\n";
  const report = await judgeMarked({
    "kit.py": kit,
    "lists.py": "from kit import find, wipe\nDESK_TOOLS = [find«, wipe»]\nALL_TOOLS = [*DESK_TOOLS]\n",
  });
  const [, waiting] = (await renderText(report)).split("1 approval");
  expect(report.approval.changes).toHaveLength(2);
  expect(waiting.match(/ {2}- .*?\. /g)).toEqual([
    "  - lists.py: The agent gained the tool `wipe` under `DESK_TOOLS` and `ALL_TOOLS`. ",
  ]);
});

test("tools that only say more of themselves share one line", async () => {
  const tool = (name) => `@mcp.tool(«annotations={"readOnlyHint": True}»)\ndef ${name}(): ...\n`;
  const report = await judgeMarked({ "server.py": tool("find") + tool("count") });
  expect((await renderText(report)).match(/ {2}- .*/g)).toEqual([
    "  - 2 tools are written differently, and can do no more.",
  ]);
});

test("a tool that leaves a list but stays defined is not said to be lost", async () => {
  const report = await judgeMarked({ "server.py": "@mcp.tool()\ndef find(): ...\n«DESK_TOOLS = [find]|»\n" });
  expect(report.cards[0].changes.map(({ message }) => message)).toEqual([
    "The tool `find` under `DESK_TOOLS` was removed, and is still held elsewhere.",
  ]);
});
