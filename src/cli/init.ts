import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import singleWorkflow from "../../examples/workflows/cardwarden.yml?text";
import publishWorkflow from "../../examples/workflows/forks/cardwarden-publish.yml?text";
import annotateWorkflow from "../../examples/workflows/forks/cardwarden.yml?text";
import { CardReader, cardsIn, type CardFile } from "../cards/reader.js";
import { groupBy, unique } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";
import { WORKING_TREE } from "../model/repository.js";
import { policyIn } from "../config/load.js";
import { Policy, POLICY_PATHS } from "../policy/policy.js";
import { diskError, statOf } from "../sources/disk.js";
import { GitRepository } from "../sources/git-repository.js";
import { oneLine, plural, quote } from "../text/words.js";
import { print } from "./stdout.js";

const PLACEHOLDER = `OWNER/cardwarden@${"0".repeat(40)}`;
const WORKFLOW = ".github/workflows/cardwarden.yml";
const MOST_LISTED = 50;

/** An entry for each folder whose JSON and YAML files are all cards of one format. The root and `.well-known` gain other files too often. */
function cardEntries(files: readonly CardFile[]): string[] {
  return [...groupBy(files, ({ path }) => posix.dirname(path))].flatMap(([folder, siblings]) => {
    const [format, second] = unique(cardsIn(siblings).map((card) => card.format.name));
    if (
      folder === "." ||
      folder.endsWith(".well-known") ||
      !format ||
      second ||
      siblings.some(({ cards }) => cards.length === 0)
    )
      return [];
    const endings = unique(siblings.map(({ path }) => posix.extname(path).slice(1))).sort();
    const glob = `${folder.replace(/[\\*?[\]{}()!]/g, "\\$&")}/*.${endings.length > 1 ? `{${endings.join(",")}}` : endings.join("")}`;
    return `  - { files: ${JSON.stringify(glob)}, format: ${format} }\n`;
  });
}

function policyText(files: readonly CardFile[], solo: boolean): string {
  const entries = cardEntries(files);
  return [
    "# cardwarden's policy. `cardwarden schema policy` prints its schema, and `cardwarden explain` the rules.\n",
    entries.length > 0 ? `# These files must be cards.\ncards:\n${entries.join("")}` : "",
    `approval:\n  required: ${solo ? "0 # One person has nobody to ask." : "1 # Independent approvals for a gain in authority."}\n`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** False if something is already there. */
function create(path: string, text: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
    return true;
  } catch (error) {
    if (statOf(path)) return false;
    throw diskError("write", path, error);
  }
}

export async function run({
  solo = false,
  forks = false,
  action = PLACEHOLDER,
}: {
  solo?: boolean;
  forks?: boolean;
  action?: string;
}): Promise<number> {
  if (!/^[\w./-]+(?:@[\w./-]+)?$/.test(action))
    throw new CardwardenError(`\`--action\` cannot be ${quote(action)}. Write it as owner/repo@ref.`);
  const repository = await GitRepository.open(process.cwd());
  const snapshot = await repository.snapshot(WORKING_TREE);
  const existing = await policyIn(snapshot);
  const files = await new CardReader(existing instanceof Policy ? existing : new Policy()).read(
    snapshot,
    snapshot.files,
  );
  const cards = cardsIn(files);
  const lines = [
    `Found ${plural(cards.length, "card")}${cards.length > 0 ? ":" : "."}`,
    ...cards
      .slice(0, MOST_LISTED)
      .map(({ path, format, id }) =>
        oneLine(`  ${format.name.padEnd(9)}${path}  ${id === undefined ? "" : quote(id)}`),
      ),
    ...(cards.length > MOST_LISTED ? ["  `cardwarden audit` lists the rest."] : []),
    "",
  ];

  const branch = (await repository.defaultBranch().catch(() => "main")).replace(
    /^refs\/(?:heads|remotes\/origin)\//,
    "",
  );
  const workflow = (template: string) =>
    template
      .replace(PLACEHOLDER, action)
      .replace("[main]", () => `[${/^[\w./-]+$/.test(branch) ? branch : JSON.stringify(branch)}]`);
  const wanted: [string, string][] = [
    [WORKFLOW, workflow(forks ? annotateWorkflow : singleWorkflow)],
    ...(forks ? [[".github/workflows/cardwarden-publish.yml", workflow(publishWorkflow)] as [string, string]] : []),
    [POLICY_PATHS.find((path) => snapshot.files.has(path)) ?? POLICY_PATHS[0], policyText(files, solo)],
  ];
  const written = wanted.filter(([path, text]) => create(join(repository.root, path), text)).map(([path]) => path);
  lines.push(
    ...wanted.map(([path]) => (written.includes(path) ? `Wrote ${path}` : `Kept ${path}, which was already there`)),
  );

  const newWorkflow = written.some((path) => path.includes("/workflows/"));
  if (newWorkflow) lines.push("", "Next:");
  if (newWorkflow && action === PLACEHOLDER)
    lines.push("- In `uses:`, put the repository and commit of your copy of cardwarden (or pass --action).");
  if (newWorkflow) lines.push("- Merge these files, then make the status `cardwarden` required in the branch's rules.");
  print(`${lines.join("\n")}\n`);
  return 0;
}
