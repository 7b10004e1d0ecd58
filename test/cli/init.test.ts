import { expect, test } from "vitest";
import { parse } from "yaml";
import { POLICY, RAIL, rail } from "../support/cards.js";
import { Repo } from "../support/repo.js";

const WORKFLOW = ".github/workflows/cardwarden.yml";

test("it lists the cards, pins the folders that hold only cards, and its policy passes", async () => {
  const repo = new Repo();
  repo.commit({
    [RAIL]: rail(),
    "[odd]/a.json": rail({ "/rail": "a" }),
    "mixed/b.json": rail({ "/rail": "b" }),
    "mixed/package.json": {},
  });
  expect((await repo.cli("init")).stdout).toMatch(/Found 3 cards[^]*refund-drafter[^]*Wrote/);
  expect(parse(repo.read(POLICY))).toEqual({
    cards: [
      { files: "\\[odd\\]/*.json", format: "rail" },
      { files: "rails/*.yaml", format: "rail" },
    ],
    approval: { required: 1 },
  });
  expect((await repo.report("check")).verdict).toBe("pass");
  repo.write({ "[odd]/note.json": {} });
  expect((await repo.report("audit")).findings).toMatchObject([{ rule: "file/unrecognised", path: "[odd]/note.json" }]);
});

test("it overwrites nothing", async () => {
  const repo = new Repo();
  repo.write({ [POLICY]: "broken", [WORKFLOW]: "ours" });
  expect((await repo.cli("init", "--solo")).status).toBe(0);
  expect([repo.read(POLICY), repo.read(WORKFLOW)]).toEqual(["broken", "ours"]);
});

test("--solo, --forks and --action", async () => {
  const repo = new Repo();
  repo.commit();
  repo.git("branch", "-m", "trunk");
  await repo.cli("init", "--solo", "--forks", "--action", "acme/cardwarden@v1");
  expect(parse(repo.read(POLICY)).approval.required).toBe(0);
  expect(Object.values(parse(repo.read(WORKFLOW)).jobs.cards.permissions)).not.toContain("write");
  expect(parse(repo.read(".github/workflows/cardwarden-publish.yml"))).toMatchObject({
    on: { workflow_run: { workflows: ["cardwarden"] }, push: { branches: ["trunk"] } },
    jobs: { publish: { steps: [{ uses: "acme/cardwarden@v1" }] } },
  });
});
