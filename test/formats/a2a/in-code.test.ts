import { expect, test } from "vitest";
import { rulesOf, validateFiles } from "../../support/judge.js";
import { judgeMarked, needsApproval } from "../agent-code/support.js";

const python = (fields, before = "") => ({
  "server.py": `from a2a.types import *
${before}
def card(host):
    return AgentCard(
        name="Desk", description="Orders.", url=f"https://{host}/", version="1.0.0",
        default_input_modes=MODES, default_output_modes=["text/plain"], capabilities=AgentCapabilities(),
        ${fields}
    )
`,
});
const SKILL = 'AgentSkill(id="track", name="Track", description="Finds.", tags=["orders"])';
const KEY = 'security_schemes={"api_key": SecurityScheme(root=APIKeySecurityScheme(name="X-Key", in_=In.header))}';

const script = (fields) => ({
  "card.ts": `import type { AgentCard } from "../types.js";
export const build = (url: string): AgentCard => ({
  name: "Desk", description: "Orders.", version: "1.0.0", capabilities: {}, documentationUrl: "", provider: undefined,
  supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0", tenant: "" }],
  defaultInputModes: ["text/plain"], defaultOutputModes: ["text/plain"],
  skills: [{ id: "track", name: "Track", description: "Finds.", tags: ["orders"] }],
  ${fields}
});
`,
});

test.each([
  ["the SDK's classes", python(`skills=[${SKILL}], ${KEY}, security=[{"api_key": []}]`)],
  ["skills from a spread", python("**more()")],
  [
    "protobuf's shapes",
    script(`securitySchemes: { b: { scheme: { $case: "httpAuthSecurityScheme", value: { scheme: "bearer" } } } },
  securityRequirements: [{ schemes: { b: { list: [] } } }],`),
  ],
])("a card with %s is sound", async (_, files) => {
  const report = await validateFiles(files);
  expect([report.cards.map(({ id }) => id), rulesOf(report).filter((rule) => !rule.startsWith("notice"))]).toEqual([
    ["Desk"],
    [],
  ]);
});

test("a fault is a warning at its line", async () => {
  const { findings } = await validateFiles(python(`skills=[${SKILL}],\n        security=[{"missing": []}]`));
  expect(findings).toMatchObject([{ rule: "a2a/undeclared-scheme", severity: "warning", line: 8 }]);
});

test("a client's copy of a fetched card is none", async () => {
  const files = { "client.py": "from a2a.types import AgentCard\ncard = AgentCard(**fetch())\n" };
  expect((await validateFiles(files)).cards).toEqual([]);
});

test.each([
  ["gets a condition", python(`skills=[], ${KEY}, security=[{"api_key": []}]« if ON else None»`)],
  ["is emptied", python(`skills=[], ${KEY}, security=S`, 'S = [{"api_key": []}]\n«S.clear()»')],
  ["may be overridden", python(`skills=[], ${KEY}, security=[{"api_key": []}]«, **more()»`)],
  [
    "is unset later",
    {
      "server.py": `${python(`skills=[], ${KEY}, security=[{"api_key": []}]`)["server.py"]}c = card("h")\n«c.security = None»`,
    },
  ],
  [
    "is edited in another module",
    {
      ...python(`skills=[], ${KEY}, security=S`, "from conf import S"),
      "conf.py": 'S = [«{"api_key": []}|»]\n',
    },
  ],
  [
    "goes out of sight",
    {
      "server.py": python(`skills=[], ${KEY}, security=[{"api_key": []}]`)["server.py"].replace(
        "AgentCard(",
        "«AgentCard|make»(",
      ),
    },
  ],
])("approval is needed when authentication %s", async (_, files) => {
  expect(needsApproval(await judgeMarked(files))).toBe(true);
});
