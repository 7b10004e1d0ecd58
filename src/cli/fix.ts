import { join } from "node:path";
import { decode, encode } from "../syntaxes/decode.js";
import { setValue } from "../syntaxes/set-value.js";
import { syntaxOf } from "../syntaxes/index.js";
import { check } from "../judge/check.js";
import type { Finding } from "../model/report.js";
import { WORKING_TREE } from "../model/repository.js";
import { readBytes } from "../sources/disk.js";
import { GitRepository } from "../sources/git-repository.js";
import { withUnsavedFiles } from "../sources/overlay.js";
import { writeAtomically } from "../sources/write-file.js";
import { fieldName, oneLine, plural, quote } from "../text/words.js";
import { policySource } from "./config.js";
import { print } from "./stdout.js";

/** One edit can bring on another: a new link alone is an edit, which needs a version. */
const MOST_ROUNDS = 5;

const isOurs = ({ rule, severity, fix }: Finding): boolean =>
  severity !== "notice" && (fix !== undefined || /^(?:version|supersedes)\//.test(rule));
const placeOf = ({ path, pointer, fix }: Finding): string => JSON.stringify([path, fix?.document, pointer]);
const lineFor = ({ path, line }: Finding, text: string): string => oneLine(`${path}:${line} ${text}`);

/** Edits files in memory, so that a dry run sees all that a real one would, and a failed run writes nothing. */
class Edits {
  readonly files = new Map<string, Buffer>();
  readonly made: string[] = [];
  readonly refusals = new Map<string, string>();

  constructor(private readonly root: string) {}

  async apply(finding: Finding): Promise<void> {
    const { path, pointer, fix } = finding;
    if (!fix) return;
    // The file on disk may have other line ends than git's copy.
    const decoded = decode(this.files.get(path) ?? readBytes(join(this.root, path)));
    const result = decoded.fault
      ? { refused: decoded.fault.message }
      : await setValue(decoded.text, syntaxOf(path, decoded.text), { ...fix, pointer });
    if ("refused" in result) return void this.refusals.set(placeOf(finding), result.refused);
    this.files.set(path, encode(result.text, decoded));
    const was = result.before === undefined ? "" : ` (was ${quote(result.before, 200)})`;
    this.made.push(lineFor(finding, `${fieldName(pointer)} to ${quote(fix.value, 200)}${was}`));
  }
}

function leftOver(finding: Finding, refusal: string | undefined): string[] {
  const { rule, message, help, fix } = finding;
  const advice = fix ? `${refusal ?? ""} Write ${quote(fix.value, 200)} by hand.`.trim() : help;
  return [`Cannot fix ${lineFor(finding, `(${rule}) ${message}`)}`, `  ${oneLine(advice)}`];
}

export async function run(flags: { base?: string; dryRun?: boolean; config?: string; now?: Date }): Promise<number> {
  const repository = await GitRepository.open(process.cwd());
  const branch = {
    base: flags.base ?? (await repository.defaultBranch()),
    head: WORKING_TREE,
    now: flags.now,
    config: policySource(flags.config, repository.root),
  };
  const edits = new Edits(repository.root);
  const judge = async () =>
    (await check({ ...branch, repository: withUnsavedFiles(repository, edits.files) })).findings;

  let findings = await judge();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const due = findings.filter((finding) => isOurs(finding) && finding.fix && !edits.refusals.has(placeOf(finding)));
    if (due.length === 0) break;
    for (const finding of due) await edits.apply(finding);
    findings = await judge();
  }
  if (!flags.dryRun) for (const [path, bytes] of edits.files) writeAtomically(join(repository.root, path), bytes);

  const left = findings.filter(isOurs);
  const others = findings.filter((finding) => finding.severity === "error" && !isOurs(finding)).length;
  const files = plural(edits.files.size, "file");
  const outcome = flags.dryRun ? `${files} would change.` : `${files} changed.`;
  const lines = [
    ...edits.made.map((line) => `${flags.dryRun ? "Would set" : "Set"} ${line}`),
    ...left.flatMap((finding) => leftOver(finding, edits.refusals.get(placeOf(finding)))),
    edits.made.length + left.length === 0 ? "No version or link needs fixing." : outcome,
    ...(others > 0 ? [`\`cardwarden check\` also finds ${plural(others, "error")} that only you can mend.`] : []),
  ];
  print(`${lines.join("\n")}\n`);
  return left.some(({ severity, fix }) => severity === "error" || fix) ? 1 : 0;
}
