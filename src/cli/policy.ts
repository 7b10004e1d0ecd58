import { stringify } from "yaml";
import { policyIn, usable } from "../config/load.js";
import { commitOf } from "../judge/refs.js";
import { CardwardenError } from "../model/errors.js";
import { WORKING_TREE } from "../model/repository.js";
import { deadNamesIn } from "../policy/dead-rules.js";
import { entriesOf, positionIn, type PolicyEntry } from "../policy/entries.js";
import { GitRepository } from "../sources/git-repository.js";
import { oneLine, quote } from "../text/words.js";
import { parents, policySource } from "./config.js";
import { print } from "./stdout.js";

const ON_ONE_LINE = {
  collectionStyle: "flow",
  lineWidth: 0,
  blockQuote: false,
  defaultStringType: "QUOTE_DOUBLE",
  defaultKeyType: "PLAIN",
  doubleQuotedAsJSON: true,
} as const;

/** The entries as YAML, each with a comment that says where it came from. */
function* entryLines(entries: readonly PolicyEntry[]): Generator<string> {
  let open: string[] = [];
  for (const { keys, isItem, value, file, line } of entries) {
    const headings = isItem ? keys : keys.slice(0, -1);
    for (const [depth, key] of headings.entries())
      if (headings.slice(0, depth + 1).some((one, at) => one !== open[at])) yield `${"  ".repeat(depth)}${key}:`;
    open = headings;
    const start = isItem ? "-" : `${keys.at(-1)}:`;
    yield `${"  ".repeat(headings.length)}${start} ${stringify(value, ON_ONE_LINE).trim()}  # ${file}:${line}`;
  }
}

export async function run(flags: { head?: string; config?: string; format: "text" | "json" }): Promise<number> {
  const repository = await GitRepository.open(process.cwd());
  const snapshot = await repository.snapshot(await commitOf(repository, flags.head ?? WORKING_TREE));
  const source = policySource(flags.config, repository.root);
  if (typeof source === "string" && !snapshot.files.has(source))
    throw new CardwardenError(`There is no policy file ${quote(source, 200)}.`);
  const policy = usable(await policyIn(snapshot, source, parents));
  const files = policy.parts.layers.map(({ path }) => path);
  const entries = await entriesOf(policy);

  if (flags.format === "json") {
    const listed = entries.map(({ keys, value, file, line }) => ({ key: keys.join("."), value, file, line }));
    print(`${JSON.stringify({ files, entries: listed }, null, 2)}\n`);
  } else {
    const heading =
      files.length === 0
        ? ["# There is no policy, so the defaults apply."]
        : ["# The policy in effect, from these files, the nearest last:", ...files.map((file) => `#   ${file}`)];
    print(`${[...heading, ...entryLines(entries)].map(oneLine).join("\n")}\n`);
  }
  for (const { layer, pointer, message } of await deadNamesIn(policy))
    process.stderr.write(`warning: ${oneLine(layer.path)}:${(await positionIn(layer, pointer)).line} ${message}\n`);
  return 0;
}
