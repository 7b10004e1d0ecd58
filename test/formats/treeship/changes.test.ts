import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { changes } from "../../../src/formats/treeship/changes.js";
import { entryCovers } from "../../../src/formats/treeship/capabilities.js";
import { diff } from "../../../src/index.js";
import { diffOf, judge, snapshotOf, validateFiles } from "../../support/judge.js";
import { bare, mint, other, own, trust } from "../../support/treeship.js";

const tools = (...list) => bare({ "/capabilities/tools": list });
const can = (key, value) => bare({ [`/capabilities/${key}`]: value });
const must = (key, value) => bare({ [`/constraints/${key}`]: value });
const field = (key, value) => bare({ [`/${key}`]: value });
const hidden = bare({ "/capabilities/tools": undefined, "/capabilities/tools_sd": ["d1", "d2"] });
const approval = (value) => must("requires_human_approval", value);

const CASES = [
  [tools("a"), tools("a", "b"), "tool-added additive widens"],
  [tools("file.read", "file.list"), tools("file.*"), "tool-added additive widens"],
  [tools("a*b*"), tools("a*b*", "axbc"), "tool-added additive widens"],
  [tools("a", "b"), tools("a"), "tool-removed breaking narrows"],
  [tools("*"), tools("file.*", "mail.send"), "tool-removed breaking narrows"],
  [tools("file.*"), tools("file.*", "file.read"), "tool-redundant editorial same"],
  [tools("file.*", "file.a*"), tools("file.*"), "tool-redundant editorial same"],
  [tools("a"), tools("a", "a"), "tool-redundant editorial same"],
  [tools("1"), tools("1", 1), "tool-unread editorial same"],
  [can("tools", "a"), can("tools", "*"), "tool-unread editorial same"],
  [bare(), hidden, "tools-hidden breaking unknown"],
  [hidden, tools("a"), "tools-hidden breaking unknown", "tool-disclosed additive unknown"],
  [
    hidden,
    can("tools_sd", ["d1", "d3"]),
    "tools-hidden breaking unknown",
    "tool-disclosed additive unknown",
    "tool-disclosed additive unknown",
  ],
  [can("models", ["*"]), can("models", ["*", "large"]), "model-added additive widens"],
  [can("models", undefined), bare(), "model-added additive widens"],
  [bare(), can("models", []), "model-removed breaking narrows"],
  [can("model_fingerprint", "a"), can("model_fingerprint", "b"), "fingerprint-changed breaking unknown"],
  [can("can_delegate", false), can("can_delegate", true), "delegation-allowed additive widens"],
  [can("can_delegate", true), bare(), "delegation-ended breaking narrows"],
  [
    can("can_delegate", true),
    can("can_delegate", "yes"),
    "capability-changed breaking unknown",
    "capability-changed breaking narrows",
  ],
  [can("max_subagents", 2), can("max_subagents", 10), "subagents-raised additive widens"],
  [can("max_subagents", 2), can("max_subagents", 0), "subagents-lowered breaking narrows"],
  [bare(), can("max_subagents", 9), "subagents-lowered breaking narrows"],
  [
    can("max_subagents", 2),
    can("max_subagents", -1),
    "capability-changed breaking widens",
    "capability-changed breaking unknown",
  ],
  [can("max_subagents", 2), bare(), "subagents-unlimited breaking widens"],
  [bare(), can("network", true), "capability-added additive unknown"],
  [can("network", { out: 1 }), bare(), "capability-changed breaking unknown"],
  [bare(), approval(false), "approval-dropped breaking widens"],
  [bare(), approval("true"), "approval-dropped breaking widens"],
  [approval(undefined), bare(), "approval-required breaking narrows"],
  [bare(), field("constraints"), "constraint-removed breaking widens", "approval-dropped breaking widens"],
  [field("policy_ref", "p"), bare(), "constraint-removed breaking widens"],
  [bare(), must("region", "eu"), "constraint-added breaking narrows"],
  [bare(), field("policy_ref", "p"), "constraint-added breaking narrows"],
  [bare(), must("data_access", "all"), "constraint-changed breaking unknown"],
  [bare(), field("agent", "agent://x"), "agent-changed breaking unknown"],
  [bare(), field("owner", "org://x"), "owner-changed breaking unknown"],
  [mint(), mint({ "/keyid": other.id }, { keys: [other] }), "key-changed breaking unknown"],
  [mint(), mint({}, { keys: [other] }), "signer-changed breaking unknown"],
  [mint(), mint({}, { keys: [own, other] }), "signer-changed breaking unknown"],
  [mint(), bare(), "signature-dropped breaking unknown"],
  [bare(), field("attestations", [{ ref: "r" }]), "attestation-added additive same"],
  [field("attestations", [{ ref: "r" }]), bare(), "attestation-removed breaking same"],
  [bare(), field("evidence_anchor", { receipt_count: 1 }), "evidence-edited editorial same"],
  [bare(), field("capability_provenance", { a: { grade: "declared" } }), "evidence-edited editorial same"],
  [bare(), field("signers", ["x"]), "field-added additive unknown"],
  [field("note", "a"), field("note", "b"), "field-changed breaking unknown"],
  [tools("a", "b"), tools("b", "a")],
  [bare(), can("can_delegate", false)],
  [approval(false), approval(undefined)],
  [bare(), field("supersedes", null)],
  [bare(), mint()],
];

test.each(CASES.map(([before, after, ...want]) => [want.join(", ") || "no change", before, after, want]))(
  "%#: %s",
  async (_name, before, after, want) => {
    const found = (await diffOf(before, after)).changes;
    expect(found.map(({ kind, impact, authority }) => `${kind} ${impact} ${authority}`)).toEqual(want);
  },
);

const ROTATIONS = [
  ["agent_cert", "key-rotated additive unknown"],
  ["session_host", "key-changed breaking unknown"],
];

test.each(ROTATIONS)("a move to a key that is trusted as %s is %s", async (pinned, want) => {
  const base = { ...trust([own, "agent_cert"], [other, pinned]), "a.json": mint() };
  const { cards } = await judge({ base, head: { "a.json": mint({ "/keyid": other.id }, { keys: [other], day: 2 }) } });
  expect(cards[0].changes.map(({ kind, impact, authority }) => `${kind} ${impact} ${authority}`)).toEqual([want]);
});

test("every row has a case", () => {
  const wanted = [...CASES.flatMap(([, , ...want]) => want), ...ROTATIONS.map(([, want]) => want)];
  const tried = wanted.map((text) => text.split(" ")[0]);
  expect(changes.rows.map(({ kind }) => kind).filter((kind) => !tried.includes(kind))).toEqual([]);
});

test("a broadened entry is one change, placed in the head's card", async () => {
  expect((await diffOf(tools("x", "file.read"), tools("file.*", "x"))).changes).toMatchObject([
    { pointer: "/capabilities/tools/0", message: "The agent gained the tool `file.*`, in place of `file.read`." },
  ]);
});

const options = { seed: 7, numRuns: 150 };

test("coverage agrees with matching every short name", () => {
  const entry = fc.string({ unit: fc.constantFrom("a", "b", "*"), maxLength: 3 });
  const names = [""];
  for (const name of names) if (name.length < 5) names.push(...[..."ab*c"].map((letter) => name + letter));
  const matcher = (glob) => new RegExp(`^${glob.replaceAll("*", "\\*").replace("\\*", ".*")}$`);
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 3 }), entry, (list, wanted) => {
      const [patterns, pattern] = [list.map(matcher), matcher(wanted)];
      const covered = names.every((name) => !pattern.test(name) || patterns.some((other) => other.test(name)));
      expect(list.some((wide) => entryCovers(wide, wanted))).toBe(covered);
    }),
    { ...options, numRuns: 1000 },
  );
});

const PLACES = [
  ...[
    "agent",
    "keyid",
    "owner",
    "policy_ref",
    "attestations",
    "evidence_anchor",
    "constraints",
    "capabilities",
    "__proto__",
  ],
  ...["tools", "tools/0", "tools_sd", "models", "models/0", "can_delegate", "max_subagents", "constructor"].map(
    (key) => `capabilities/${key}`,
  ),
  ...["data_access", "requires_human_approval"].map((key) => `constraints/${key}`),
].map((place) => `/${place}`);
const mutation = fc.tuple(
  fc.constantFrom(...PLACES),
  fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value))),
);
const reversed = (value) =>
  Array.isArray(value) || typeof value !== "object" || value === null
    ? value
    : Object.fromEntries(
        Object.entries(value)
          .map(([key, child]) => [key, reversed(child)])
          .reverse(),
      );

test("a card reordered and rewritten as YAML has no change", () =>
  fc.assert(
    fc.asyncProperty(mutation, async ([place, value]) => {
      const card = bare({ [place]: value });
      const snapshot = snapshotOf({ "a.json": card, "b.yaml": stringify(reversed(card)) });
      expect((await diff({ snapshot, base: "a.json", head: "b.yaml" })).cards[0].changes).toEqual([]);
    }),
    options,
  ));

test("no mutation of a bare or a signed card throws", () =>
  fc.assert(
    fc.asyncProperty(mutation, fc.boolean(), async ([place, value], signed) => {
      const make = signed ? mint : bare;
      const head = { "a.json": make({ [place]: value, "/note": "edited" }) };
      expect((await judge({ base: { "a.json": make() }, head })).findings).not.toEqual([]);
    }),
    { ...options, numRuns: 60 },
  ));

test.each([
  [true, false],
  [false, true],
  [undefined, undefined],
])("with requires_human_approval %s, unattended is %s", async (asks, unattended) => {
  expect((await validateFiles({ "a.json": approval(asks) })).cards[0].unattended).toBe(unattended);
});
