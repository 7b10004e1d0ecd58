import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addressOf } from "../../src/cards/card.js";
import { sample as a2aSample } from "../../src/formats/a2a/sample.js";
import { contentOf, POLICY, rail, RAIL } from "../support/cards.js";
import { runCli } from "../support/process.js";
import { Repo } from "../support/repo.js";
import { bare, idOf, mint } from "../support/treeship.js";

const JOB = { "/job": "Prepare a refund." };
const railText = (patch) => `# Reviewed yearly\n${contentOf(RAIL, rail(patch))}`;

function edited(base, head) {
  const repo = new Repo();
  repo.commit(base);
  repo.write(head);
  return repo;
}

test("writes the version and the link, after a dry run that writes nothing, and then has nothing to do", async () => {
  const widened = { "/capabilities/tools": ["repo.*", "release.draft"] };
  const repo = edited({ "cards/a.json": bare() }, { "cards/a.json": bare(widened) });
  const dry = await repo.cli("fix", "--dry-run");
  expect([dry.status, JSON.parse(repo.read("cards/a.json"))]).toEqual([0, bare(widened)]);
  expect(dry.stdout).toContain("Would set cards/a.json:5 `version` to `1.1.0` (was `1.0.0`)");

  expect((await runCli(["fix"], { cwd: join(repo.folder, "cards") })).status).toBe(0);
  const fixed = contentOf("a.json", bare({ ...widened, "/version": "1.1.0", "/supersedes": addressOf(bare()) }));
  expect(repo.read("cards/a.json")).toBe(fixed);
  expect(await repo.cli("fix")).toMatchObject({ status: 0, stdout: "No version or link needs fixing.\n" });
  expect((await repo.cli("check")).status).toBe(0);
});

test.each([
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16BE with CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le").swap16()],
])("keeps %s", async (_name, saved) => {
  const repo = edited(
    { [RAIL]: saved(railText()), [POLICY]: "supersedes: required\n" },
    { [RAIL]: saved(railText(JOB)) },
  );
  await repo.cli("fix");
  const want = railText({ ...JOB, "/version": "1.1", "/x_supersedes": "refund-drafter@1.0" });
  expect(readFileSync(join(repo.folder, RAIL))).toEqual(saved(want));
});

test("fixes each card of a file", async () => {
  const both = (patch) => [railText(patch), railText({ ...patch, "/rail": "second" })].join("---\n");
  const repo = edited({ [RAIL]: both() }, { [RAIL]: both(JOB) });
  await repo.cli("fix");
  expect(repo.read(RAIL)).toBe(both({ ...JOB, "/version": "1.1" }));
});

test("says what it cannot do, and does the rest", async () => {
  const anchored = (patch) => `${railText(patch).replace("version: ", "version: &v ")}x_copy: *v\n`;
  const repo = edited(
    { "signed.json": mint(), "anchored.yaml": anchored({ "/rail": "other" }), [RAIL]: railText() },
    {
      "signed.json": mint({ "/supersedes": idOf(mint()) }, { day: 2 }),
      "anchored.yaml": anchored({ "/rail": "other", ...JOB }),
      [RAIL]: railText(JOB),
    },
  );
  const { status, stdout } = await repo.cli("fix");
  expect(status).toBe(1);
  expect(stdout).toMatch(/Cannot fix anchored\.yaml.*\n.*anchor.*`1\.1` by hand[^]*Cannot fix signed\.json.*\n.*Mint/);
  expect(repo.read(RAIL)).toBe(railText({ ...JOB, "/version": "1.1" }));
});

test("leaves a waived fault alone, and points at errors of other kinds", async () => {
  const waiver = `waivers: [{ rule: version/not-bumped, files: ${RAIL}, reason: Draft, expires: 2099-01-01 }]\n`;
  const broken = railText({ ...JOB, "/risk": "dire" });
  const repo = edited({ [RAIL]: railText(), [POLICY]: waiver }, { [RAIL]: broken });
  expect(await repo.cli("fix")).toMatchObject({ status: 0, stdout: expect.stringContaining("also finds 1 error") });
  expect(repo.read(RAIL)).toBe(broken);
});

test("an unknown base ends with 2", async () => {
  expect((await edited({ [RAIL]: rail() }, {}).cli("fix", "--base", "nowhere")).status).toBe(2);
});

test("a read-only file is left alone, and the files that were written are still reported", async () => {
  const other = (patch) => rail({ "/rail": "other", ...patch });
  const repo = edited({ "a.yaml": other(), [RAIL]: rail() }, { "a.yaml": other(JOB), [RAIL]: rail(JOB) });
  chmodSync(join(repo.folder, RAIL), 0o444);
  const { status, stdout, stderr } = await repo.cli("fix");
  expect([status, repo.read(RAIL)]).toEqual([2, contentOf(RAIL, rail(JOB))]);
  expect(stdout).toMatch(/^Set a\.yaml:2 .*\n1 file changed/);
  expect(stderr).toContain("read-only");
});

test("it says when its edit spoils a signature", async () => {
  const card = { ...a2aSample.data, signatures: [{ protected: "e30", signature: "c2ln" }] };
  const repo = edited({ "a.json": card }, { "a.json": { ...card, description: "Other." } });
  expect((await repo.cli("fix")).stdout).toContain("Sign it again.");
});
