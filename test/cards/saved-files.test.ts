import { describe, expect, test } from "vitest";
import { decode, encode } from "../../src/syntaxes/decode.js";
import { parseFile } from "../../src/syntaxes/parse.js";
import { parseReviewFile } from "../../src/config/review-file.js";
import { contentOf, POLICY, rail, RAIL } from "../support/cards.js";
import { judge, rulesOf, validateFiles } from "../support/judge.js";
import { linkTo, Repo } from "../support/repo.js";
import { SAMPLES, SAVINGS, utf16le } from "./samples.js";

const withoutMarkWarning = (report) => ({
  ...report,
  findings: report.findings.filter(({ rule }) => rule !== "a2a/byte-order-mark"),
});

const LFS = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 120\n`;
const conflicted = (text) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> other\n`;

/** Accidents, and the words by which each message must name the cause. */
const ACCIDENTS = [
  ["conflict markers", conflicted, /conflict markers/],
  ["an LFS pointer", () => LFS, /Git LFS/],
  ["a Markdown fence", (text) => ["```", text, "```"].join("\n"), /code fence/],
  ["nothing", () => "", /empty/],
  ["Latin-1", (text) => Buffer.from(text.replace(/\n$/, " é\n"), "latin1"), /not valid UTF-8/],
  ["UTF-32", (text) => utf16le(`\ufeff${text}`.replace(/[^]/g, "$&\0")), /UTF-32/],
  ["UTF-16 appended to UTF-8", (text) => Buffer.concat([Buffer.from(text), utf16le("a: 1\r\n")]), /mix of encodings/],
  ["half a UTF-16 character", (text) => utf16le(`\ufeff${text}`).subarray(0, -1), /damaged UTF-16/],
];

describe.each(SAMPLES.flatMap((sample) => ["json", "yaml"].map((language) => ({ ...sample, language }))))(
  "$name as $language",
  ({ language, files, ...sample }) => {
    const { path, text } = sample[language];
    const base = { ...files, [path]: text };

    test.each(SAVINGS)("saving it with %s is no edit", async (_name, save) => {
      expect(withoutMarkWarning(await validateFiles({ ...files, [path]: save(text) }))).toEqual(
        await validateFiles(base),
      );
      const report = withoutMarkWarning(await judge({ base, head: { [path]: save(text) } }));
      expect([report.findings, report.cards.flatMap(({ changes }) => changes)]).toEqual([[], []]);
    });

    test.each(ACCIDENTS)("%s in its place gives one error that names the cause", async (_name, spoil, cause) => {
      const { findings } = await judge({ base, head: { [path]: spoil(text) } });
      expect(findings).toMatchObject([{ rule: "file/syntax", path, message: expect.stringMatching(cause) }]);
    });
  },
);

describe.each(["a.json", "a.yaml"])("a fault in %s", (path) => {
  const text = contentOf(path, rail({ "/agent": "Rédacteur 日本語 🚀", "/risk": "severe" }));
  test.each(SAVINGS)("keeps its place with %s", async (_name, save) => {
    const { findings } = await validateFiles({ [path]: save(text) });
    expect(findings).toEqual((await validateFiles({ [path]: text })).findings);
    expect(text.split("\n")[findings[0].line - 1].slice(findings[0].column - 1)).toMatch(/^"?severe/);
  });
});

test.each(SAVINGS)("a text with %s is written back byte for byte", (_name, save) => {
  const bytes = Buffer.from(save("a: é😀\n"));
  expect(encode(decode(bytes).text, decode(bytes))).toEqual(bytes);
});

describe("YAML", () => {
  test.each([
    ["an alias", "a: &x [1]\nb: *x", [{ a: [1], b: [1] }]],
    ["own keys over merged ones", "a: &x {k: 1, m: 1}\nb: {k: 2, <<: *x}", [{ a: { k: 1, m: 1 }, b: { k: 2, m: 1 } }]],
    ["the first of several merged mappings", "<<: [{k: 1}, {k: 2, m: 2}]", [{ k: 1, m: 2 }]],
    ["a quoted << as a key", '"<<": 1', [{ "<<": 1 }]],
    [
      "directives and markers",
      "%YAML 1.1\n---\na: off\n...\n---\nb: 2026-01-01\n",
      [{ a: "off" }, { b: "2026-01-01" }],
    ],
    ["a byte-order mark before each document", "\ufeffa: 1\n...\n\ufeff---\nb: 2\n", [{ a: 1 }, { b: 2 }]],
    ["lone CR line ends", "a: 1\rb: |\r  x\r", [{ a: 1, b: "x\n" }]],
    ["keys as they are typed", "1.10: a\nnull: b", [{ "1.10": "a", null: "b" }]],
    ["tags without running them", "a: !!js/function f\nb: !!binary aGk=", [{ a: "f", b: "aGk=" }]],
    ["__proto__ as a key", "__proto__: {a: 1}", [JSON.parse('{"__proto__":{"a":1}}')]],
  ])("reads %s", async (_name, text, documents) => {
    expect((await parseFile("a.yaml", Buffer.from(text))).documents).toEqual(documents);
  });

  test("a fault in a later document has its own line", async () => {
    const text = [rail(), { kind: "other" }, rail({ "/rail": "second", "/risk": "severe" })]
      .map((data) => contentOf(RAIL, data))
      .join("---\n");
    const { cards, findings } = await validateFiles({ [RAIL]: `${text}---\n` });
    expect(cards).toHaveLength(2);
    expect(findings).toMatchObject([{ card: "second", line: text.split("\n").indexOf("risk: severe") + 1 }]);
  });

  test("an edit of an anchor is an edit of each card that merges it", async () => {
    const text = (risk) => `x_base: &base {risk: ${risk}}\n<<: *base\n${contentOf(RAIL, rail({ "/risk": undefined }))}`;
    const { cards } = await judge({ base: { [RAIL]: text("medium") }, head: { [RAIL]: text("low") } });
    expect(cards[0].changes).toContainEqual(expect.objectContaining({ pointer: "/risk", authority: "widens" }));
  });
});

test.each([
  ["json", '{\n"a": 1,\n}', 2, /comma after the last/],
  ["json", '{\n"a": 1\n"b": 2}', 3, /comma is missing/],
  ["json", '{\n// note\n"a": 1}', 2, /no comments/],
  ["json", "{\n'a': 1}", 2, /straight double quotes/],
  ["json", "{\n“a”: 1}", 2, /straight double quotes/],
  ["json", '{\n"a":\xa01}', 2, /no-break space/],
  ["json", '{\n"a": True}', 2, /`True` is not expected/],
  ["json", '{\n"a": "C:\\dir"}', 2, /unknown escape/],
  ["json", '{"a": 1}\n{"a": 2}', 2, /more text after/],
  ["json", '{"a": 1,\n"\\u0061": 2}', 2, /`a` stands twice/],
  ["json", '{"a": "\\ud800"}', 1, /surrogate/],
  ["json", '{"a": 1e999}', 1, /infinite/],
  ["yaml", "a:\n\tb: 1", 2, /tab/],
  ["yaml", "a: 1\nb: c: d", 2, /a value holds `: `/],
  ["yaml", 'a: 1\nb: "open\nc: 2\n', 2, /never closed/],
  ["yaml", "a: 1\nb: *x", 2, /alias `\*x`/],
  ["yaml", "a: &x\n  b: *x", 2, /alias `\*x`/],
  ["yaml", "a: &x 1\n---\nb: *x", 3, /alias `\*x`/],
  ["yaml", "a: 1\n<<: 2", 2, /only merge mappings/],
  ["yaml", "a: 1\nb: {{ value }}", 2, /a key is a list or a mapping/],
  ["yaml", "a: 1\n'a': 2", 2, /`a` stands twice/],
  ["yaml", "<<: {a: 1}\n<<: {a: 2}", 2, /`<<` stands twice/],
  ["yaml", "a: 1\n# note\u2028a: 2", 2, /invisible line break/],
  ["yaml", "a: 1 # note\ra: 2", 2, /`a` stands twice/],
  ["yaml", "a: 1\nb:\xa02\nc: 3", 2, /no-break space/],
  ["yaml", "a: .nan", 1, /NaN/],
])("the mistake in the %s %j is named, with its line", async (language, text, line, message) => {
  const { findings } = await validateFiles({ [`a.rail.${language}`]: text });
  expect(findings).toMatchObject([{ line, message: expect.stringMatching(message) }]);
});

describe("the policy and the review file", () => {
  const policy = "rules:\n  card/schema: warning\n";
  const review = '{\n  "requester": "é",\n  "reviews": []\n}\n';
  const judgeUnder = (content) => judge({ base: { [POLICY]: content }, head: { [RAIL]: rail({ "/risk": "severe" }) } });

  test.each(SAVINGS)("are read with %s", async (_name, save) => {
    expect(rulesOf(await judgeUnder(save(policy)))).toEqual(["warning card/schema"]);
    expect(await parseReviewFile("review.json", Buffer.from(save(review)))).toEqual(JSON.parse(review));
  });

  test("the policy may use markers, anchors and merge keys", async () => {
    const text = '---\noverrides:\n- {files: "a/**", rules: &soft {card/schema: warning}}\nrules: {<<: *soft}\n---\n';
    expect(rulesOf(await judgeUnder(text))).toEqual(["warning card/schema"]);
  });

  test("a second document of the policy is refused, not ignored", async () => {
    await expect(judgeUnder(`${policy}---\n${policy}`)).rejects.toThrow(/more than one YAML document/);
  });

  test.each(ACCIDENTS.filter(([name]) => name !== "nothing"))("%s stops the run", async (_name, spoil, cause) => {
    await expect(judgeUnder(spoil(policy))).rejects.toThrow(cause);
    await expect(parseReviewFile("review.json", Buffer.from(spoil(review)))).rejects.toThrow(cause);
  });
});

describe.skipIf(process.platform === "win32").each([
  ["a commit", (repo) => ["--head", repo.commit()]],
  ["the working tree", () => []],
])("in %s", (_name, headOf) => {
  function check(base, edit) {
    const repo = new Repo();
    const start = repo.commit(base);
    if (typeof edit === "function") edit(repo);
    else repo.write(edit);
    return repo.report("check", "--base", start, ...headOf(repo));
  }

  test("odd paths are judged under their own names", async () => {
    const paths = [
      "-a.yaml",
      ":(glob)*.yaml",
      "A.YML",
      'é "x", 100%\\.yaml',
      "line\nbreak.yaml",
      "日本/.a/.json",
      "dir.json/a.yaml",
    ];
    const files = paths.map((path, i) => [path, rail({ "/rail": `rail-${i}`, "/risk": "severe" })]);
    const { findings } = await check({}, Object.fromEntries(files));
    expect(findings.map(({ path }) => path)).toEqual(paths.toSorted());
  });

  test.each([
    ["to a card", { "a.rail.yaml": linkTo(RAIL) }, []],
    ["to a link to a card", { "d/a.rail.yaml": linkTo("../b.yaml"), "b.yaml": linkTo(RAIL) }, []],
    ["that need be no card", { "a.yaml": linkTo("missing") }, []],
    ["to nothing", { "a.rail.yaml": linkTo("missing") }, ["error file/unrecognised"]],
    ["to itself", { "a.rail.yaml": linkTo("a.rail.yaml") }, ["error file/unrecognised"]],
    ["out of the tree", { "a.rail.yaml": linkTo(`../${RAIL}`) }, ["error file/unrecognised"]],
    [
      "in place of a card",
      { [RAIL]: linkTo("../a.txt"), "a.txt": contentOf(RAIL, rail()) },
      ["error file/unrecognised"],
    ],
  ])("a link %s", async (_name, files, rules) => {
    expect(rulesOf(await check({ [RAIL]: rail() }, files))).toEqual(rules);
  });

  test("a submodule in place of a card is named as one", async () => {
    const { findings } = await check({ [RAIL]: rail() }, (repo) => {
      repo.write({ [RAIL]: null });
      repo.git("init", "-q", RAIL);
      repo.git("-C", RAIL, "commit", "-q", "--allow-empty", "-m", "Start");
      repo.git("add", "-A");
    });
    expect(findings).toMatchObject([{ rule: "file/unrecognised", message: expect.stringContaining("submodule") }]);
  });
});
