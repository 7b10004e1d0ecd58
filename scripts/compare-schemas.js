// Checks that the schemas in schemas/ accept and refuse the same cards as the formats' reference schemas.
// Usage: node scripts/compare-schemas.js FOLDER [SEED]
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import addFormats from "ajv-formats";
import { Ajv2020 } from "ajv/dist/2020.js";
import { edited, mutationsOf } from "./mutations.js";
import * as cards from "./rich-cards.js";

const a2aUnstated = edited(cards.a2a02, ["protocolVersion"], undefined);

const a2a = (version, ours, card, deliberate) => ({
  name: `A2A ${version}`,
  ours,
  reference: [`a2a/a2a-${version}.schema.json`],
  entry: "#/definitions/AgentCard",
  cards: [card],
  deliberate,
});

/** Each deliberate difference says how to take it out of a card; the two schemas must agree on what is left. */
const COMPARISONS = [
  {
    name: "Blocks, seed",
    ours: "blocks-seed",
    reference: ["blocks/agent-card.schema.json"],
    cards: [cards.blocksSeed, cards.blocksRequestOnly],
    deliberate: {
      name: "streams._default",
      oursAccepts: false,
      why: "it must meet the rules for every other stream",
      undo: (card) => edited(card, ["streams", "_default"], undefined),
    },
  },
  a2a("0.2.4", "a2a-0.2", a2aUnstated, {
    name: "protocolVersion",
    oursAccepts: false,
    why: "one schema serves 0.2.4 and 0.2.6, so it must be text",
    undo: (card) => edited(card, ["protocolVersion"], undefined),
  }),
  a2a("0.2.6", "a2a-0.2", cards.a2a02, {
    name: "protocolVersion",
    oursAccepts: true,
    why: "a card without it is a 0.2.4 card",
    undo: (card) => ({ protocolVersion: "0.2.6", ...card }),
  }),
  a2a("0.3.0", "a2a-0.3", cards.a2a03),
  { name: "Rail", ours: "rail", reference: ["rail/agent-rail-card.schema.json"], cards: [cards.rail] },
  {
    name: "Treeship",
    ours: "treeship",
    reference: ["treeship/agent_card.v1.schema.json"],
    cards: [cards.treeship],
    deliberate: {
      name: "capability_provenance",
      oursAccepts: false,
      why: "it must be an object, as in later copies of the schema",
      undo: (card) => edited(card, ["capability_provenance"], undefined),
    },
  },
  {
    name: "OpenMHS",
    ours: "mhs",
    reference: ["mhs/capability.schema.json", "mhs/defs.schema.json"],
    cards: [cards.mhs, cards.mhsWorld],
  },
];

/** Without its `$schema`: the draft-07 schemas among them use nothing that 2020-12 reads differently. */
const readSchema = (path) => edited(JSON.parse(readFileSync(path, "utf8")), ["$schema"], undefined);

function compile([main, ...others], entry = "") {
  const ajv = addFormats(new Ajv2020({ strict: false, schemas: others, code: { optimize: false } }));
  return ajv.addSchema(main, "main").getSchema(`main${entry}`);
}

const describe = (edits) =>
  edits
    .map(
      ({ path, value }) =>
        `/${path.join("/")} ${value === undefined ? "removed" : `= ${JSON.stringify(value).slice(0, 60)}`}`,
    )
    .join(", ");

function compare({ ours, reference, entry, cards, deliberate }, folder, seed) {
  const own = readSchema(new URL(`../schemas/${ours}.schema.json`, import.meta.url));
  const theirs = reference.map((path) => readSchema(join(folder, path)));
  const [oursAccepts, theirsAccepts] = [compile([own]), compile(theirs, entry)];
  const agree = (card) => oursAccepts(card) === theirsAccepts(card);
  const result = { tried: 0, valid: 0, deliberate: 0, disagreements: [] };

  for (const card of cards) {
    if (!oursAccepts(card) || !theirsAccepts(card)) {
      result.disagreements.push(`${oursAccepts(card) ? "the reference" : "ours"} refuses an unedited card`);
      continue;
    }
    for (const edits of mutationsOf(card, [own, ...theirs], { seed, combined: 3000 })) {
      const mutant = edits.reduce((rest, { path, value }) => edited(rest, path, value), card);
      const accepted = oursAccepts(mutant);
      result.tried++;
      if (accepted) result.valid++;
      if (accepted === theirsAccepts(mutant)) continue;
      if (deliberate?.oursAccepts === accepted && agree(deliberate.undo(mutant))) result.deliberate++;
      else result.disagreements.push(`only ${accepted ? "ours" : "the reference"} accepts ${describe(edits)}`);
    }
  }
  return result;
}

const [folder, seed = "1"] = process.argv.slice(2);
const files = COMPARISONS.flatMap(({ reference }) => reference);
const missing = files.filter((path) => folder === undefined || !existsSync(join(folder, path)));
if (missing.length > 0 || !/^\d+$/.test(seed)) {
  console.error("Usage: node scripts/compare-schemas.js FOLDER [SEED]");
  if (missing.length > 0) console.error(`FOLDER must hold:\n  ${missing.join("\n  ")}`);
  process.exit(2);
}

const MOST_SHOWN = 10;
for (const comparison of COMPARISONS) {
  const { tried, valid, deliberate, disagreements } = compare(comparison, folder, Number(seed));
  console.log(`${comparison.name}: ${tried} mutations, ${valid} valid, ${disagreements.length} disagreements`);
  if (deliberate > 0)
    console.log(`  ${deliberate} differ on purpose at ${comparison.deliberate.name}: ${comparison.deliberate.why}`);
  for (const disagreement of disagreements.slice(0, MOST_SHOWN)) console.log(`  ${disagreement}`);
  if (disagreements.length > 0) process.exitCode = 1;
}
