import { Readable } from "node:stream";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { compileManifest } from "../../src/agentcli/compile.js";
import { serve } from "../../src/agentcli/rpc.js";
import { schemaOf } from "../../src/agentcli/schemas.js";
import { VERSION } from "../../src/model/version.js";
import { manifest, RICH, S, W } from "../formats/agentcli/support.js";

const request = (method, params, id = 1) =>
  JSON.stringify({ jsonrpc: "2.0", id, method: `agentcli.${method}`, params });
const validatorOf = (target) => new Ajv2020({ strictTypes: false }).compile(schemaOf(target));
const isResponse = validatorOf("rpcResponse");

async function answersTo(...chunks) {
  const lines = [];
  for await (const line of serve(Readable.from(chunks.map((chunk) => Buffer.from(chunk)))))
    lines.push(JSON.parse(line));
  expect(lines.shift()).toEqual({
    jsonrpc: "2.0",
    method: "agentcli.ready",
    params: { ok: true, manifest_version: "0.2" },
  });
  expect(lines.filter((line) => !isResponse(line))).toEqual([]);
  return lines;
}
const resultOf = async (method, params) => (await answersTo(request(method, params)))[0].result;

test.each([
  ["ping", null, { ok: true, pong: true }],
  ["version", { extra: 1 }, { ok: true, package_version: VERSION, manifest_version: "0.2" }],
  [
    "schema",
    undefined,
    { ok: true, schema_format: "json-schema-draft-2020-12", schema: { title: "agentcli manifest" } },
  ],
  ["describe", {}, { ok: true, description: { name: "commands", items: expect.any(Array) } }],
  ["describe", { target: "task" }, { description: { name: "task", notes: expect.any(Array) } }],
  [
    "describe",
    { target: "targets" },
    { description: { items: [{ name: "standalone", features: { runtime_execution: false } }] } },
  ],
  [
    "describe",
    { target: "rpc" },
    { description: { methods: { length: 6 }, notifications: [{ method: "agentcli.ready" }] } },
  ],
  ["validate", { manifest: manifest() }, { ok: true, errors: [], warnings: [] }],
  ["validate", { manifest: null }, { ok: false, errors: [{ path: "$" }] }],
  [
    "compile",
    { manifest: manifest(), explain: true },
    { ok: true, target: "standalone", output: compileManifest(manifest(), { explain: true }) },
  ],
])("agentcli.%s answers, case %#", async (method, params, result) =>
  expect(await resultOf(method, params)).toMatchObject(result),
);

const deep = `{"jsonrpc":"2.0","id":1,"method":"agentcli.validate","params":{"manifest":${"[".repeat(9000)}${"]".repeat(9000)}}}`;

test.each([
  ["not JSON", "{", null, -32700, "parse_error", { details: expect.any(String) }],
  ["a batch", `[${request("ping")}]`, null, -32600, "invalid_argument"],
  ["no object", "null", null, -32600, "invalid_argument"],
  ["an object as id", request("ping", {}, {}), null, -32600, "invalid_argument"],
  ["another protocol", '{"jsonrpc":"1.0","id":"a","method":"agentcli.ping"}', "a", -32600, "invalid_argument"],
  ["no method", '{"jsonrpc":"2.0","id":0}', 0, -32600, "invalid_argument"],
  ["an unknown method", request("constructor"), 1, -32601, "unknown_command"],
  ["a list of params, before the method", request("launch", []), 1, -32602, "invalid_argument"],
  ["no manifest", request("compile", {}), 1, -32602, "invalid_argument"],
  ["a manifest nested too deep", deep, 1, -32602, "invalid_argument"],
  ["an unknown schema", request("schema", { target: "toString" }), 1, -32602, "invalid_argument"],
  ["an unknown description", request("describe", { target: 1 }), 1, -32602, "invalid_argument"],
  [
    "an unknown compile target",
    request("compile", { manifest: manifest(), target: "cron" }),
    1,
    -32602,
    "invalid_argument",
  ],
  ["`legacy` as text", request("schema", { legacy: "yes" }), 1, -32602, "invalid_argument"],
  [
    "an invalid manifest",
    request("compile", { manifest: [] }),
    1,
    -32602,
    "validation_error",
    { validation: { ok: false } },
  ],
])("refuses %s, and goes on", async (_name, line, id, code, kind, data = {}) => {
  expect(await answersTo(`${line}\n${request("ping", {}, 2)}\n`)).toMatchObject([
    { id, error: { code, data: { code: kind, error_type: kind, ...data } } },
    { id: 2, result: { ok: true } },
  ]);
});

test("answers in order, skipping blank lines and all that has no id", async () => {
  const lines = [
    request("ping", {}, null),
    "",
    " \r",
    '{"method":7}',
    '{"jsonrpc":"2.0","method":"agentcli.ping"}',
    request("ping", {}, "b"),
  ];
  expect((await answersTo(lines.join("\r\n"))).map(({ id }) => id)).toEqual([null, "b"]);
});

test("a line may be split anywhere, even inside a character", async () => {
  const bytes = [...Buffer.from(request("ping", {}, "é"))].map((byte) => [byte]);
  expect(await answersTo(...bytes)).toMatchObject([{ id: "é", result: { pong: true } }]);
});

test("a line past 8 MiB is refused once, and the next is answered", async () => {
  expect(await answersTo(...Array(9).fill("x".repeat(2 ** 20)), `\n${request("ping")}`)).toMatchObject([
    { id: null, error: { code: -32600, message: "The line is longer than 8 MiB." } },
    { id: 1, result: { pong: true } },
  ]);
});

test.each([
  ["manifest", manifest(RICH), manifest({ [`${S}/schedule/jitter`]: 1 })],
  [
    "manifest",
    manifest({ "/version": "0.1", [`${S}/schedule/jitter`]: 1 }),
    manifest({ "/version": "0.1", [`${W}/identity/run_as`]: 1 }),
  ],
  ["workflow", manifest().workflows[0], { id: "a" }],
  ["task", manifest().workflows[0].tasks[0], { id: "a" }],
  ["standalone-plan", compileManifest(manifest(RICH)), manifest()],
  ["rpc-request", JSON.parse(request("ping")), {}],
  ["schedulerJob", {}, []],
  ["handoff-v4", { schema: "openclaw.scheduler.handoff-artifact", artifact_schema_version: 1, handoff_version: 4 }, {}],
])("the %s schema is Draft 2020-12, and stands alone", (target, good, bad) => {
  expect(schemaOf(target).$schema).toBe("https://json-schema.org/draft/2020-12/schema");
  expect([good, bad].map((value) => validatorOf(target)(value))).toEqual([true, false]);
});
