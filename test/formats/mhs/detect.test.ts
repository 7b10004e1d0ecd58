import { expect, test } from "vitest";
import schema from "../../../schemas/mhs.schema.json";
import { judge } from "../../support/judge.js";
import { entry, mhs, placesOf, registry } from "./support.js";

const binding = { capability_id: "cap.fluid.mix.v1", verb: "invoke", resource: "head" };
const added = (content) => judge({ head: { "file.json": content } });

test.each([
  ["a binding", binding],
  ["a command", { capability_id: "cap.fluid.mix.v1", title: "Mix", command_id: "1" }],
  ["a device manifest", { mhs_version: "1.0", capabilities: [binding] }],
  ["another system's capability", { capability_id: "BC-12", title: "Billing" }],
  ["the schema of a class", schema],
  ["a config map", { kind: "ConfigMap", data: mhs() }],
  ["an empty registry", registry([], { capability_count: 0 })],
])("%s holds no class", async (_name, content) => {
  expect(await added(content)).toMatchObject({ cards: [], findings: [] });
});

test.each(Object.keys(schema.properties).filter((key) => schema.required.includes(key)))(
  "a class with %s missing or misspelt has one fault",
  async (key) => {
    expect(placesOf(await added(mhs({ [`/${key}`]: undefined })))).toEqual([`card/schema /${key}`]);
    const misspelt = mhs({ [`/${key}`]: undefined, [`/${key}x`]: mhs()[key] });
    expect(placesOf(await added(misspelt))).toEqual([`card/schema /${key}x`]);
  },
);

test.each([
  ["a class", mhs()],
  ["a registry", registry([entry("a.v1")])],
])("%s that cannot be parsed is an error", async (_name, content) => {
  const { findings } = await added(JSON.stringify(content, null, 2).slice(0, -2));
  expect(findings.map(({ rule }) => rule)).toEqual(["file/syntax"]);
});

const two = [entry("a.v1"), entry("b.v1")];

test.each([
  ["a wrong count", registry(two, { capability_count: 3 }), "mhs/registry-count /capability_count"],
  ["a count of nothing", registry([], { capability_count: 3 }), "mhs/registry-count /capability_count"],
  ["an entry that is no object", registry(["a", ...two]), "card/schema /capabilities/0"],
  ["no list", registry({}), "card/schema /capabilities"],
  ["no version", registry(two, { mhs_capabilities: undefined, capability_count: 2 }), "card/schema /mhs_capabilities"],
  ["a faulty entry", registry([two[0], entry("b.v1", { "/verb": "do" })]), "card/schema /capabilities/1/verb"],
  ["no since", registry([entry("a.v1", { "/since": undefined })]), "mhs/since /capabilities/0/since"],
  ["a late since", registry([entry("a.v1", { "/since": "0.10.0" })]), "mhs/since /capabilities/0/since"],
  ["no units", registry([entry("a.v1", { "/units": undefined })]), "mhs/units-map /capabilities/0/units/speed"],
  ["a copy", registry([two[0], two[0]]), "mhs/registry-repeat /capabilities/1/capability_id"],
  ["a clash", registry([two[0], entry("a.v1", { "/title": "B" })]), "card/duplicate /capabilities/1/capability_id"],
  [
    "an unlisted kind",
    registry([two[0]], { resource_kinds: [{ kind: "device" }] }),
    "mhs/resource-kinds /capabilities/0/resource_kinds/0",
  ],
])("a registry with %s has one fault", async (_name, content, place) => {
  expect(placesOf(await added(content))).toEqual([place]);
});
