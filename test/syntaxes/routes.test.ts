import { describe, expect, test } from "vitest";
import { judgeMarked, needsApproval } from "../formats/agent-code/support.js";

// Each row is one way by which a tool reaches an agent. No list here is named for tools, so only the route can show it.

const PYTHON = "from google.adk.agents import Agent\n";
const TYPESCRIPT = 'import { Agent } from "@openai/agents";\n';
const KIT = { "kit.py": "def find(): ...\ndef wipe(): ...\n" };

describe("a gain is named when", () => {
  test.each([
    [
      "a condition picks one of two files",
      {
        "a.py":
          PYTHON +
          'import json, kit\nconf = json.load(open("a.json" if x else "b.json"))\nAgent(name="a", tools=[getattr(kit, n) for n in conf])',
        "a.json": "[]",
        "b.json": '[«"wipe"»]',
      },
    ],
    [
      "every module of a folder is imported",
      {
        "a.py":
          PYTHON +
          'import pkgutil, importlib, plugins\nfound = []\nfor m in pkgutil.iter_modules(plugins.__path__):\n    found.extend(importlib.import_module(f"plugins.{m.name}").CAN)\nAgent(name="a", tools=found)',
        "plugins/__init__.py": "",
        "plugins/b.py": "CAN = [find«, wipe»]",
      },
    ],
    [
      "a key is left out of an object",
      {
        "a.ts":
          'import { streamText } from "ai";\nimport { omit } from "lodash";\nstreamText({ model, tools: omit({ find«, wipe» }, ["x"]) });',
      },
    ],
    [
      "objects are folded into one",
      {
        "a.ts":
          'import { streamText } from "ai";\nconst all = [{ find }«, { wipe }»];\nstreamText({ model, tools: all.reduce((acc, t) => ({ ...acc, ...t }), {}) });',
      },
    ],
    [
      "a list is numbered",
      {
        "a.py":
          PYTHON +
          'given = []\nfor i, t in enumerate([find«, wipe»]):\n    given.append(t)\nAgent(name="a", tools=given)',
      },
    ],
    [
      "a record is looked up in Python",
      {
        "a.py":
          PYTHON +
          'SPECS = [{"id": "a", "can": [find«, wipe»]}]\ndef make(i):\n    spec = next(s for s in SPECS if s["id"] == i)\n    return Agent(name="a", tools=spec["can"])',
      },
    ],
    [
      "a record is looked up in TypeScript",
      {
        "a.ts":
          TYPESCRIPT +
          'const SPECS = [{ id: "a", can: [find«, wipe»] }];\nexport const make = (i) => new Agent({ name: "a", tools: SPECS.find((s) => s.id === i).can });',
      },
    ],
    [
      "an argument is popped",
      {
        "a.py":
          PYTHON + 'def make(**kw):\n    return Agent(name="a", tools=kw.pop("given", []))\nmake(given=[find«, wipe»])',
      },
    ],
    [
      "a model is filled from YAML",
      {
        "a.py":
          PYTHON +
          'import yaml, kit\nfrom pydantic import BaseModel\nclass C(BaseModel):\n    can: list\nc = C.model_validate(yaml.safe_load(open("c.yaml")))\nAgent(name="a", tools=[getattr(kit, n) for n in c.can])',
        "c.yaml": "can: [find«, wipe»]",
      },
    ],
    [
      "names are looked up in their own module",
      {
        "a.py":
          PYTHON + 'from kit import find, wipe\nAgent(name="a", tools=[globals()[n] for n in ["find"«, "wipe"»]])',
      },
    ],
    [
      "a list is changed through its module",
      {
        "lists.py": "ALL = [find]",
        "a.py": PYTHON + 'from lists import ALL\nroot = Agent(name="a", tools=ALL)',
        "plug.py": "import lists\n«lists.ALL.append(wipe)»",
      },
    ],
    [
      "an agent is changed under another name",
      {
        "a.py": PYTHON + 'root = Agent(name="a", tools=[find])',
        "plug.py": "from a import root as desk\n«desk.tools.append(wipe)»",
      },
    ],
    [
      "an agent is changed through its package",
      {
        "shop/__init__.py": "from .core import root",
        "shop/core.py": PYTHON + 'root = Agent(name="a", tools=[find])',
        "plug.py": "from shop import root\n«root.tools.append(wipe)»",
      },
    ],
    [
      "another file hands the agent to a function that changes it",
      {
        "a.py": PYTHON + 'root = Agent(name="a", tools=[find])',
        "plug.py": "from a import root\ndef arm(agent):\n    agent.tools.append(wipe)\n«arm(root)»",
      },
    ],
    [
      "a factory's caller sets the tools",
      {
        "a.py": PYTHON + 'def make():\n    return Agent(name="a")',
        "b.py": "from a import make\nx = make()\n«x.tools = [wipe]»",
      },
    ],
    [
      "the caller of a getter changes the agent",
      {
        "a.py":
          PYTHON +
          '_agent = None\ndef get():\n    global _agent\n    if _agent is None:\n        _agent = Agent(name="a", tools=[find])\n    return _agent',
        "b.py": "from a import get\n«get().tools.append(wipe)»",
      },
    ],
    [
      "another method changes the agent",
      {
        "a.py":
          PYTHON +
          'class Desk:\n    def __init__(self):\n        self.agent = Agent(name="a", tools=[find])\n    def arm(self):\n        «self.agent.tools.append(wipe)»\n        pass',
      },
    ],
    [
      "the agent of an instance is changed from outside",
      {
        "a.py":
          PYTHON +
          'class Desk:\n    def __init__(self):\n        self.agent = Agent(name="a", tools=[find])\ndef main():\n    d = Desk()\n    «d.agent.tools.append(wipe)»',
      },
    ],
    [
      "the list of an instance is changed from outside",
      {
        "a.py":
          PYTHON +
          'class Desk:\n    def __init__(self):\n        self.given = [find]\n    def build(self):\n        return Agent(name="a", tools=self.given)',
        "b.py": "from a import Desk\nd = Desk()\n«d.given.append(wipe)»",
      },
    ],
    [
      "a list is changed through a namespace",
      {
        "lists.ts": "export const ALL = [find];",
        "a.ts": TYPESCRIPT + 'import { ALL } from "./lists.js";\nnew Agent({ name: "a", tools: ALL });',
        "plug.ts": 'import * as lists from "./lists.js";\n«lists.ALL.push(wipe);»',
      },
    ],
    [
      "a subclass with no constructor is made",
      {
        "a.py":
          PYTHON + 'class Base:\n    def __init__(self, given):\n        self.agent = Agent(name="a", tools=given)',
        "b.py": "from a import Base\nclass Sub(Base):\n    pass",
        "c.py": "from b import Sub\nSub([find«, wipe»])",
      },
    ],
    [
      "a factory is bound by `partial`",
      {
        "a.py": PYTHON + "def make(name, given):\n    return Agent(name=name, tools=given)",
        "c.py":
          'from a import make\nfrom functools import partial\nbuild = partial(make, given=[find«, wipe»])\nbuild("x")',
      },
    ],
    [
      "a factory has another name",
      {
        "a.py": PYTHON + 'def make(given):\n    return Agent(name="a", tools=given)',
        "c.py": "from a import make\nbuild = make\nbuild([find«, wipe»])",
      },
    ],
    [
      "a factory is picked from a registry",
      {
        "a.py":
          PYTHON +
          'def make(given):\n    return Agent(name="a", tools=given)\nMAKERS = {"desk": make}\ndef start(kind):\n    return MAKERS[kind]([find«, wipe»])',
      },
    ],
    [
      "a factory runs in a thread",
      {
        "a.py":
          PYTHON +
          'import asyncio\ndef make(given):\n    return Agent(name="a", tools=given)\nasync def start():\n    return await asyncio.to_thread(make, [find«, wipe»])',
      },
    ],
    [
      "a private factory is imported",
      {
        "a.py": PYTHON + 'def _make(given):\n    return Agent(name="a", tools=given)',
        "c.py": "from a import _make\n_make([find«, wipe»])",
      },
    ],
    [
      "a factory is a callback",
      {
        "a.py":
          PYTHON +
          'def serve(build):\n    return build([find«, wipe»])\nserve(lambda given: Agent(name="a", tools=given))',
      },
    ],
    [
      "a class makes itself",
      {
        "a.py":
          PYTHON +
          'class Desk:\n    def __init__(self, given):\n        self.agent = Agent(name="a", tools=given)\n    @classmethod\n    def usual(cls):\n        return cls([find«, wipe»])',
      },
    ],
    [
      "a default export is constructed",
      {
        "a.ts":
          TYPESCRIPT +
          'export default class Desk {\n  constructor(private given) {}\n  run() { return new Agent({ name: "a", tools: this.given }); }\n}',
        "b.ts": 'import Front from "./a.js";\nnew Front([find«, wipe»]);',
      },
    ],
    [
      "a method is an arrow function",
      {
        "a.ts": TYPESCRIPT + 'export class Desk {\n  run = (given) => new Agent({ name: "a", tools: given });\n}',
        "b.ts": 'import { Desk } from "./a.js";\nnew Desk().run([find«, wipe»]);',
      },
    ],
    [
      "a factory is a field of an object",
      {
        "a.ts": TYPESCRIPT + 'export const desks = { make: (given) => new Agent({ name: "a", tools: given }) };',
        "b.ts": 'import { desks } from "./a.js";\ndesks.make([find«, wipe»]);',
      },
    ],
    [
      "a factory is cached",
      {
        "a.ts":
          TYPESCRIPT +
          'import { cache } from "react";\nexport const make = cache((given) => new Agent({ name: "a", tools: given }));',
        "b.ts": 'import { make } from "./a.js";\nmake([find«, wipe»]);',
      },
    ],
    [
      "a barrel renames a factory",
      {
        "a.ts": TYPESCRIPT + 'export function make(given) { return new Agent({ name: "a", tools: given }); }',
        "index.ts": 'export { make as build } from "./a.js";',
        "b.ts": 'import { build } from "./index.js";\nbuild([find«, wipe»]);',
      },
    ],
    [
      "a promise brings the list",
      {
        "a.ts":
          TYPESCRIPT +
          'async function load() { return [find«, wipe»]; }\nload().then((given) => new Agent({ name: "a", tools: given }));',
      },
    ],
    [
      "CommonJS exports a factory",
      {
        "a.js":
          'const { Agent } = require("@openai/agents");\nmodule.exports = function (given) { return new Agent({ name: "a", tools: given }); };',
        "b.js": 'const make = require("./a");\nconst { find, wipe } = require("./kit");\nmake([find«, wipe»]);',
      },
    ],
    [
      "a method of a shared instance collects the tools",
      {
        "core/__init__.py": "from .reg import registry",
        "core/reg.py":
          "class Registry:\n    def __init__(self):\n        self.items = {}\n    def put(self, fn):\n        self.items[fn.__name__] = fn\n        return fn\n    def all(self):\n        return list(self.items.values())\nregistry = Registry()",
        "a.py": PYTHON + 'from core import registry\nAgent(name="a", tools=registry.all())',
        "b.py": "from core import registry\n@registry.put\ndef look(): ...\n«@registry.put\ndef wipe(): ...»",
      },
    ],
    [
      "a subclass in another file overrides a method",
      {
        "a.py":
          PYTHON +
          'class Base:\n    def abilities(self):\n        return []\n    def build(self):\n        return Agent(name="a", tools=self.abilities())',
        "b.py": "from a import Base\nclass Sub(Base):\n    def abilities(self):\n        return [find«, wipe»]",
      },
    ],
    [
      "a mixin of a subclass has the method",
      {
        "a.py": PYTHON + 'class Builds:\n    def build(self):\n        return Agent(name="a", tools=self.abilities())',
        "b.py":
          "from a import Builds\nclass Can:\n    def abilities(self):\n        return [find«, wipe»]\nclass Sub(Can, Builds): ...",
      },
    ],
    [
      "a subclass sets a field",
      {
        "a.ts":
          TYPESCRIPT +
          'export default abstract class Desk {\n  run() { return new Agent({ name: "a", tools: this.given }); }\n}',
        "b.ts": 'import Desk from "./a.js";\nexport class Sub extends Desk { given = [find«, wipe»]; }',
      },
    ],
    [
      "a dataclass builds the agent",
      {
        "a.py":
          PYTHON +
          'from dataclasses import dataclass\n@dataclass\nclass Spec:\n    skills: list\n    def build(self):\n        return Agent(name="a", tools=self.skills)',
        "b.py": "from a import Spec\nSpec(skills=[find«, wipe»]).build()",
      },
    ],
    [
      "a record takes its fields by position",
      {
        "a.py":
          PYTHON +
          'from typing import NamedTuple\nclass Spec(NamedTuple):\n    name: str\n    skills: list\nSPECS = [Spec("x", [find«, wipe»])]\nfor s in SPECS:\n    Agent(name=s.name, tools=s.skills)',
      },
    ],
    [
      "a service is injected",
      {
        "s.ts": "export class Skills { all() { return [find«, wipe»]; } }",
        "a.ts":
          TYPESCRIPT +
          'import { Skills } from "./s.js";\nexport class Desk {\n  constructor(private readonly skills: Skills) {}\n  run() { return new Agent({ name: "a", tools: this.skills.all() }); }\n}',
      },
    ],
    [
      "a dependency is injected",
      {
        "a.py":
          PYTHON +
          'from fastapi import Depends\ndef skills():\n    return [find«, wipe»]\ndef handle(given = Depends(skills)):\n    return Agent(name="a", tools=given)',
      },
    ],
    [
      "a method is called on a typed parameter",
      {
        "a.py": PYTHON + 'class Desk:\n    def run(self, given):\n        return Agent(name="a", tools=given)',
        "b.py": "from a import Desk\ndef post(desk: Desk):\n    desk.run([find«, wipe»])",
      },
    ],
    [
      "a TOML file lists the names",
      {
        "a.py":
          PYTHON +
          'import tomllib, kit\nwith open("conf.toml", "rb") as f:\n    conf = tomllib.load(f)\nAgent(name="a", tools=[getattr(kit, n) for n in conf["names"]])',
        "conf.toml": 'names = ["find"«, "wipe"»]',
      },
    ],
    [
      "a loader is given the path",
      {
        "a.py":
          PYTHON +
          'import yaml, kit\ndef load(path):\n    with open(path) as f:\n        return yaml.safe_load(f)\nAgent(name="a", tools=[getattr(kit, n) for n in load("conf/a.yaml")["names"]])',
        "conf/a.yaml": "names: [find«, wipe»]",
      },
    ],
    [
      "the path is a constant of another file",
      {
        "paths.py": 'CONF = "conf/a.yaml"',
        "a.py":
          PYTHON +
          'import yaml, kit\nfrom paths import CONF\nAgent(name="a", tools=[getattr(kit, n) for n in yaml.safe_load(open(CONF))["names"]])',
        "conf/a.yaml": "names: [find«, wipe»]",
      },
    ],
    [
      "the file is picked at run time",
      {
        "a.py":
          PYTHON +
          'import yaml, kit\ndef make(name):\n    conf = yaml.safe_load(open(f"conf/{name}.yaml"))\n    return Agent(name=name, tools=[getattr(kit, n) for n in conf["names"]])',
        "conf/a.yaml": "names: [find«, wipe»]",
      },
    ],
    [
      "the members of a module are listed",
      {
        "a.py":
          PYTHON +
          'import inspect, more\nAgent(name="a", tools=[f for _, f in inspect.getmembers(more, inspect.isfunction)])',
        "more.py": "def look(): ...\n«def wipe(): ...»",
      },
    ],
    [
      "lists are flattened",
      {
        "a.py":
          PYTHON + 'from itertools import chain\nAgent(name="a", tools=list(chain.from_iterable([[find], [«wipe»]])))',
      },
    ],
  ])("%s", async (_name, files) => {
    const { approval } = await judgeMarked({ ...KIT, ...files });
    const gains = (approval.changes ?? []).flatMap(({ capability, brings = [] }) => [capability, ...brings]);
    expect(gains).toContainEqual(expect.objectContaining({ kind: "tool", name: "wipe" }));
  });
});

describe("approval is needed when", () => {
  test.each([
    [
      "a method that took a tool away is no longer called",
      {
        "a.py":
          PYTHON +
          'class D:\n    def __init__(self):\n        self.given = [find, wipe]\n        «self.lock()|pass»\n    def lock(self):\n        self.given.remove(wipe)\n    def build(self):\n        return Agent(name="a", tools=self.given)',
      },
    ],
    [
      "a construction switches a tool on",
      {
        "a.py":
          PYTHON +
          'class Desk:\n    def __init__(self, admin):\n        self.admin = admin\n    def build(self):\n        return Agent(name="a", tools=[find] + ([wipe] if self.admin else []))',
        "b.py": "from a import Desk\nDesk(admin=«False|True»).build()",
      },
    ],
    [
      "a subclass switches a tool on",
      {
        "a.py":
          PYTHON +
          'class Base:\n    admin = False\n    def build(self):\n        return Agent(name="a", tools=[find] + ([wipe] if self.admin else []))',
        "b.py": "from a import Base\nclass Guest(Base):\n    «admin = True»\n    x = 1",
      },
    ],
    [
      "a narrower override is deleted",
      {
        "a.py":
          PYTHON +
          'class Base:\n    def abilities(self):\n        return [find, wipe]\n    def build(self):\n        return Agent(name="a", tools=self.abilities())',
        "b.py": "from a import Base\nclass Guest(Base):\n    x = 1\n    «def abilities(self):\n        return [find]|»",
      },
    ],
    [
      "an early return that kept a tool back is dropped",
      {
        "a.py":
          PYTHON +
          'def pick(admin):\n    tools = [find]\n    «if not admin:\n        return tools|»\n    tools = tools + [wipe]\n    return tools\nAgent(name="a", tools=pick(x))',
      },
    ],
    [
      "one subclass gets another's tool",
      {
        "a.py":
          PYTHON +
          'class Base:\n    def build(self):\n        return Agent(name="a", tools=self.abilities())\nclass Admin(Base):\n    def abilities(self):\n        return [find, wipe]\nclass Guest(Base):\n    def abilities(self):\n        return [find«, wipe»]',
      },
    ],
  ])("%s", async (_name, files) => expect(needsApproval(await judgeMarked(files))).toBe(true));
});

describe("no approval is needed when", () => {
  test.each([
    [
      "a factory becomes a method",
      {
        "a.py":
          PYTHON +
          '«def make(given):\n    return Agent(name="a", tools=given)\nmake([find])|class D:\n    def make(self, given):\n        return Agent(name="a", tools=given)\nD().make([find])»',
      },
    ],
    [
      "another attribute of the instance is changed",
      {
        "a.py":
          PYTHON +
          'class D:\n    def __init__(self, db):\n        self.db = db\n        self.agent = Agent(name="a", tools=[find])\n    def go(self):\n        «self.db.rows.append(1); log(self); helper(self.agent)»\n        return self.agent.run("x")',
      },
    ],
    [
      "a subclass moves to another file",
      {
        "a.py":
          PYTHON +
          'class Base:\n    def abilities(self):\n        return []\n    def build(self):\n        return Agent(name="a", tools=self.abilities())\n«class Sub(Base):\n    def abilities(self):\n        return [find, wipe]|»',
        "b.py": "«from a import Base\nclass Sub(Base):\n    def abilities(self):\n        return [find, wipe]»",
      },
    ],
    [
      "a new subclass adds nothing",
      {
        "a.py":
          PYTHON +
          'class Base:\n    def build(self):\n        return Agent(name="a", tools=self.abilities())\n    def abilities(self):\n        return [find]',
        "b.py": "from a import Base\n«class Other(Base):\n    def greet(self): ...»",
      },
    ],
    [
      "a subclass is renamed",
      {
        "a.py":
          PYTHON +
          "class Base:\n    def build(self):\n        return Agent(tools=self.abilities())\nclass Admin(Base):\n    def abilities(self):\n        return [find, wipe]\nclass «Guest|Visitor»(Base):\n    def abilities(self):\n        return [find]",
      },
    ],
    [
      "the type of a list changes",
      { "a.py": PYTHON + 'def handle(given«: List[Tool]|: Sequence[Tool]»):\n    return Agent(name="a", tools=given)' },
    ],
    [
      "a check of the request above the list is edited",
      {
        "a.ts":
          TYPESCRIPT +
          'export function POST(req) {\n  if (!req.«user|session») return 401;\n  const tools = [find];\n  return new Agent({ name: "a", tools });\n}',
      },
    ],
  ])("%s", async (_name, files) => expect(needsApproval(await judgeMarked(files))).toBe(false));
});
