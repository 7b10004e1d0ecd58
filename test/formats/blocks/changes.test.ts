import { expect, test } from "vitest";
import { blocks, blocksSeed } from "../../../scripts/rich-cards.js";
import { sample } from "../../../src/formats/blocks/sample.js";
import { patched } from "../../support/cards.js";
import { changesOf, diffOf } from "../../support/judge.js";

const FIELDS = "/io/inputs/0/schema/properties";
const FILE = "/io/inputs/2";
const RESULT = "/io/outputs/0/schema";
const ENCRYPTION = "/security/encryption";
const input = (required) => ({ id: "more", description: "More.", contentType: "text/plain", required });

/** An edit of the full card; its change; and the change when the edit is undone. */
const BOTH_WAYS = [
  [{ "/identity/displayName": "Other" }, "field-changed editorial same", "field-changed editorial same"],
  [{ "/identity/agentName": "other" }, "name-changed breaking same", "name-changed breaking same"],
  [{ "/capabilities/taskKinds/1": "request" }, "task-kind-added additive same", "task-kind-removed breaking same"],
  [{ "/tags/1": undefined }, "tag-removed breaking same", "tag-added additive same"],
  [{ "/streams/chat": undefined }, "stream-removed breaking same", "stream-added additive same"],
  [{ "/io/inputs/3": input(true) }, "input-required breaking same", "input-removed breaking same"],
  [{ "/io/inputs/3": input(false) }, "input-added additive same", "input-removed breaking same"],
  [{ "/io/inputs/1/required": true }, "input-required breaking same", "input-optional additive same"],
  [
    { "/io/inputs/1/contentType": "text/csv" },
    "content-type-changed breaking same",
    "content-type-changed breaking same",
  ],
  [
    { "/io/outputs/1/contentType": "text/csv" },
    "content-type-changed breaking same",
    "content-type-changed breaking same",
  ],
  [{ "/io/outputs/1": undefined }, "output-removed breaking same", "output-added additive same"],
  [{ "/io/outputs/1/guaranteed": true }, "output-guaranteed additive same", "output-not-guaranteed breaking same"],
  [{ [`${FILE}/accept/1`]: undefined }, "accept-reduced breaking same", "accept-grown additive same"],
  [{ [`${FILE}/accept/1`]: "audio/*" }, "accept-grown additive same", "accept-reduced breaking same"],
  [{ [`${FILE}/accept/2`]: "video/mp4" }, "field-changed editorial same", "field-changed editorial same"],
  [{ [`${FILE}/accept`]: undefined }, "accept-grown additive same", "accept-reduced breaking same"],
  [{ [`${FILE}/maxSizeBytes`]: 10 }, "size-lowered breaking same", "size-raised additive same"],
  [{ [`${FILE}/maxSizeBytes`]: undefined }, "size-raised additive same", "size-lowered breaking same"],
  [{ "/streams/_default/direction": "inbound" }, "stream-changed breaking same", "stream-changed breaking same"],
  [{ "/streams/preview/contentType": "video/webm" }, "stream-changed breaking same", "stream-changed breaking same"],
  [{ "/streams/chat/affinity": "shared" }, "stream-shared breaking widens", "stream-changed breaking same"],
  [{ "/connections/0": undefined }, "connection-removed additive narrows", "connection-added breaking widens"],
  [{ "/connections/1": undefined }, "connection-removed additive narrows", "connection-added additive widens"],
  [
    { "/connections/1/required": undefined },
    "connection-required breaking widens",
    "connection-optional additive narrows",
  ],
  [{ "/connections/0/scopes/2": "write" }, "scope-added breaking widens", "scope-removed additive narrows"],
  [{ "/connections/1/scopes/1": "read" }, "scope-added additive widens", "scope-removed additive narrows"],
  [
    { [`${ENCRYPTION}/required`]: false },
    "encryption-optional additive widens",
    "encryption-required breaking narrows",
  ],
  [
    { [`${ENCRYPTION}/consumerKeyRequired`]: true },
    "encryption-required breaking narrows",
    "encryption-optional additive widens",
  ],
  [{ [`${ENCRYPTION}/algorithm`]: "rsa" }, "algorithm-changed breaking same", "algorithm-changed breaking same"],
  [
    { [`${ENCRYPTION}/agentKeyUrl`]: undefined },
    "agent-key-changed breaking widens",
    "agent-key-changed breaking widens",
  ],
  [{ "/security": undefined }, "encryption-removed breaking widens", "encryption-required breaking narrows"],
  [{ "/services": undefined }, "webhooks-off breaking same", "webhooks-on additive same"],
  [{ "/identity/webApps": undefined }, "web-app-removed editorial narrows", "web-app-added additive widens"],
  [{ "/runtime/concurrency": 9 }, "runtime-changed editorial same", "runtime-changed editorial same"],
  [{ "/runtime/maxRunningTimeSec": 60 }, "running-time-lowered breaking same", "running-time-raised additive same"],
  [
    { "/runtime/maxRunningTimeSec": undefined },
    "running-time-raised additive same",
    "running-time-lowered breaking same",
  ],
  [{ "/extensions/blocks/listing": "public" }, "extension-changed editorial same", "extension-changed editorial same"],
];

test.each(BOTH_WAYS)("%j: %s, undone: %s", async (patch, forwards, backwards) => {
  const edited = patched(blocks, patch);
  // A block that holds several capabilities gives a change of the same kind for each.
  const changes = [await changesOf(blocks, edited), await changesOf(edited, blocks)];
  expect(changes.map((some) => [...new Set(some)])).toEqual([[forwards], [backwards]]);
});

test.each([
  [{ [`${FIELDS}/names`]: undefined }, "major", "minor"],
  [{ "/io/inputs/0/schema/required/1": "names" }, "major", "minor"],
  [{ [`${FIELDS}/chapters/type`]: "number" }, "minor", "major"],
  [{ [`${FIELDS}/chapters/maximum`]: 10 }, "major", "minor"],
  [{ [`${FIELDS}/style/enum/1`]: undefined }, "major", "minor"],
  [{ [`${FIELDS}/style/default`]: undefined }, "minor", "minor"],
  [{ [`${FIELDS}/style/title`]: "Tone" }, "patch", "patch"],
  [{ [`${RESULT}/properties/more`]: { type: "string" } }, "minor", "major"],
  [{ [`${RESULT}/required`]: undefined }, "major", "minor"],
  [{ [`${RESULT}/properties/done/enum/2`]: "half" }, "major", "minor"],
  [{ "/streams/_default/schema/properties/busy/enum/2": "half" }, "major", "minor"],
  [{ "/streams/commands/schema/properties/pause/enum/2": "half" }, "minor", "major"],
  [{ "/streams/chat/inboundSchema/required": undefined }, "minor", "major"],
  [{ "/streams/chat/outboundSchema/required": undefined }, "major", "minor"],
])("a schema with %j needs %s, and %s to undo", async (patch, forwards, backwards) => {
  const edited = patched(blocks, patch);
  const reports = [await diffOf(blocks, edited), await diffOf(edited, blocks)];
  expect(reports.map(({ version }) => version.needs)).toEqual([forwards, backwards]);
});

test.each([
  [blocks, { "/connections/0/required": true, "/streams/chat/affinity": "dedicated", "/tags/1/examples": [] }],
  [
    sample.data,
    { "/services": { webhooks: false }, "/connections": [], "/streams": {}, "/runtime/handlerExport": "default" },
  ],
  [sample.data, { "/identity/version": "2.0.0", "/extensions": { supersedes: "proofreader@1.2.0" } }],
])("a default spelled out, or a version alone, is no change", async (card, patch) => {
  expect(await changesOf(card, patched(card, patch))).toEqual([]);
});

test("renaming `skills` to `tags` is editorial", async () => {
  const renamed = patched(blocksSeed, { "/skills": undefined, "/tags": blocksSeed.skills });
  expect(await changesOf(blocksSeed, renamed)).toEqual(["tags-renamed editorial same"]);
});

test("offering encryption breaks nobody", async () => {
  const encryption = { required: false, algorithm: "x25519", consumerKeyRequired: false };
  expect(await changesOf(sample.data, { ...sample.data, security: { encryption } })).toEqual([
    "encryption-offered additive narrows",
  ]);
});

test("a change of a schema names its input", async () => {
  const { changes } = await diffOf(blocks, patched(blocks, { [`${FIELDS}/names`]: undefined }));
  expect(changes).toMatchObject([
    { pointer: `${FIELDS}/names`, message: "Field `names` of input `options` was removed." },
  ]);
});

test.each([
  [
    { "/connections/2": { integration: "mail", scopes: ["send"] } },
    "The agent gained the connection `mail` (`required`).",
    "The agent gained the scope `send` under `mail`.",
  ],
  [{ "/streams/chat/affinity": "shared" }, "The stream `chat` rose from `dedicated` to `shared`."],
])("%j names each capability", async (patch, ...messages) => {
  const { changes } = await diffOf(blocks, patched(blocks, patch));
  expect(changes.map(({ message }) => message)).toEqual(messages);
});

test("a scope called `*` covers no other", async () => {
  const starred = patched(blocks, { "/connections/0/scopes": ["*"] });
  expect(await changesOf(starred, patched(starred, { "/connections/0/scopes/1": "write" }))).toEqual([
    "scope-added breaking widens",
  ]);
});
