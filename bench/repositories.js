// `check` and `audit` on generated repositories.
import { asJson, blocksCard, firstCommit, pathOf, writeRepository } from "./cards.js";
import { cardwarden, once } from "./commands.js";

const editOf = (index, patch) => ({ [pathOf(index)]: asJson(blocksCard(index, patch)) });

function pullRequest(count) {
  const edits = Object.assign({}, ...[0, 1, 2, 3, 4].map((step) => editOf((step * count) / 5, 1)));
  const root = once(`pull-${count}`, (folder) =>
    writeRepository(folder, [
      ["main", firstCommit(count)],
      ["change", edits],
    ]),
  );
  return cardwarden(root, "check", "--base", "main", "--head", "change");
}

export const ROWS = [
  {
    work: "a 5-card pull request among 10,000",
    against: "among 10",
    rounds: 7,
    prepare: () => [pullRequest(10_000), pullRequest(10)],
  },
];
