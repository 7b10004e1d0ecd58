// `validate`, beside ajv-cli and beside a Node that does nothing.
import { join, resolve } from "node:path";
import { pathOf, writeCards } from "./cards.js";
import { cardwarden, installed, once, startingNode } from "./commands.js";

export const cards = (count, ending = "json") => once(`${count}-${ending}`, (root) => writeCards(root, count, ending));

/** Each card has one warning, and the last line must count them all. */
export const validating = (count, ending = "json") => ({
  ...cardwarden(cards(count, ending), "validate", count === 1 ? pathOf(0, ending) : "."),
  says: new RegExp(` ${count.toLocaleString("en")} warnings?\\.\n$`),
});

function ajv(count, ending = "json") {
  const modules = installed("ajv", "ajv-cli@5", "ajv-formats@2");
  const flags = ["--spec=draft2020", "--strict=false", "-c", join(modules, "ajv-formats")];
  const files = ["-s", resolve("schemas/blocks.schema.json"), "-d", count === 1 ? pathOf(0) : `*/*.${ending}`];
  return { cwd: cards(count, ending), args: [join(modules, "ajv-cli/dist/index.js"), "validate", ...flags, ...files] };
}

const besideAjv = (work, rounds, count, ending) => ({
  work,
  against: "ajv-cli",
  peer: true,
  rounds,
  prepare: () => [validating(count, ending), ajv(count, ending)],
});

export const oneRailCard = () => cardwarden("examples/cards/rails", "validate", ".");

export const ROWS = [
  besideAjv("one card", 9, 1),
  { work: "one card", against: "starting Node", rounds: 15, prepare: () => [validating(1), startingNode] },
  { work: "one rail card", against: "starting Node", rounds: 15, prepare: () => [oneRailCard(), startingNode] },
  besideAjv("10,000 JSON cards", 5, 10_000),
  besideAjv("10,000 YAML cards", 3, 10_000, "yaml"),
];
