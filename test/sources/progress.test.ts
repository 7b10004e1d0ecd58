import { expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { beginStage, inStage } from "../../src/model/progress.js";
import { withProgress } from "../../src/sources/show-progress.js";
import { RAIL, rail } from "../support/cards.js";
import { memoryRepository } from "../support/judge.js";

const ERASE = "\r\x1b[K";

/** What a display shows of a job, whose clock only the job moves. */
async function shown(kind, job) {
  let time = 0;
  const written = [];
  const display = { kind, write: (text) => written.push(text), now: () => time };
  await withProgress(async () => job((ms) => (time += ms)), display).catch(({ message }) => written.push(message));
  return written;
}

const seconds = (count) => (wait) => {
  const advance = beginStage("Reading files", count);
  for (let done = 0; done < count; done++) {
    wait(1000);
    advance();
  }
};

test("a job of under two seconds shows nothing", async () => {
  expect(await shown("terminal", seconds(1))).toEqual([]);
  expect(await shown("log", seconds(1))).toEqual([]);
});

test("a terminal has one line, which is erased before the report or the error", async () => {
  const failing = (wait) => {
    seconds(3)(wait);
    throw new Error("Failed.");
  };
  expect(await shown("terminal", failing)).toEqual([
    `${ERASE}Reading files: 2 of 3 (2 s)`,
    `${ERASE}Reading files: 3 of 3 (3 s)`,
    ERASE,
    "Failed.",
  ]);
});

test("a log gets a line every ten seconds, about the job and not its small parts", async () => {
  const nested = (wait) => {
    for (const _commit of inStage("Checking approvals", [1, 2, 3])) seconds(5)(wait);
  };
  expect(await shown("log", nested)).toEqual([
    "cardwarden: Checking approvals: 0 of 3 (2 s)\n",
    "cardwarden: Checking approvals: 2 of 3 (12 s)\n",
  ]);
});

test("an audit of the history names its stages", async () => {
  let [time, text] = [0, ""];
  const repository = memoryRepository({ base: { [RAIL]: rail() }, head: [{ [RAIL]: rail({ "/job": "Other." }) }] });
  const display = { kind: "log", write: (line) => (text += line), now: () => (time += 10_000) };
  await withProgress(() => audit({ repository, head: "branch", history: true }), display);
  expect(text).toMatch(/Reading files[^]*Replaying commits: 2 of 2[^]*Checking cards/);
});
