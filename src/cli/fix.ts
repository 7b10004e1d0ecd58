import { join } from "node:path";
import { inStage } from "../model/progress.js";
import { withProgress } from "../sources/show-progress.js";
import { decode, encode } from "../syntaxes/decode.js";
import { setValues } from "../syntaxes/set-value.js";
import { syntaxOf } from "../syntaxes/index.js";
import { check } from "../judge/check.js";
import { groupBy } from "../model/collections.js";
import { CardwardenError, messageOf } from "../model/errors.js";
import type { Finding } from "../model/report.js";
import { WORKING_TREE } from "../model/repository.js";
import { readBytes } from "../sources/disk.js";
import { GitRepository } from "../sources/git-repository.js";
import { withUnsavedFiles } from "../sources/overlay.js";
import { writeAtomically } from "../sources/write-file.js";
import { fieldName, oneLine, plural, quote } from "../text/words.js";
import { baseFor, type BaseFlags } from "./base.js";
import { parents, policySource } from "./config.js";
import { print } from "./stdout.js";

/** One edit can bring on another: a new link alone is an edit, which needs a version. */
const MOST_ROUNDS = 5;

const isOurs = ({ rule, severity, fix }: Finding): boolean =>
  severity !== "notice" && (fix !== undefined || /^(?:version|supersedes)\//.test(rule));
const placeOf = ({ path, pointer, fix }: Finding): string => JSON.stringify([path, fix?.document, pointer]);
const lineFor = ({ path, line }: Finding, text: string): string => oneLine(`${path}:${line} ${text}`);

interface EditedFile {
  /** The bytes that the edits started from. */
  original: Buffer;
  bytes: Buffer;
  made: string[];
  caveats: Set<string>;
}

/** Edits files in memory, so that a dry run sees all that a real one would, and a failed judgement writes nothing. */
class Edits {
  readonly files = new Map<string, EditedFile>();
  readonly refusals = new Map<string, string>();

  constructor(private readonly root: string) {}

  async apply(path: string, findings: readonly Finding[]): Promise<void> {
    // The file on disk may have other line ends than git's copy.
    const original = this.files.get(path)?.original ?? readBytes(join(this.root, path));
    const file = this.files.get(path) ?? { original, bytes: original, made: [], caveats: new Set() };
    const decoded = decode(file.bytes);
    const assignments = findings.flatMap(({ fix, pointer }) => (fix ? { ...fix, pointer } : []));
    const written = decoded.fault
      ? undefined
      : await setValues(decoded.text, syntaxOf(path, decoded.text), assignments);
    for (const [index, finding] of findings.entries()) {
      const result = written?.results[index] ?? { refused: decoded.fault?.message ?? "" };
      if ("refused" in result) this.refusals.set(placeOf(finding), result.refused);
      else {
        const was = result.before === undefined ? "" : ` (was ${quote(result.before, 200)})`;
        file.made.push(lineFor(finding, `${fieldName(finding.pointer)} to ${quote(finding.fix?.value, 200)}${was}`));
        if (finding.fix?.caveat) file.caveats.add(finding.fix.caveat);
      }
    }
    if (written && file.made.length > 0) this.files.set(path, { ...file, bytes: encode(written.text, decoded) });
  }

  /** Writes each file that can be written, and says what became of it. Gives the reasons why the others were not. */
  save(dryRun: boolean): string[] {
    return [...this.files].flatMap(([path, { original, bytes, made, caveats }]) => {
      try {
        if (!dryRun) writeAtomically(join(this.root, path), bytes, original);
      } catch (error) {
        return messageOf(error);
      }
      for (const line of made) print(`${dryRun ? "Would set" : "Set"} ${line}\n`);
      for (const caveat of caveats) print(`  ${caveat}\n`);
      return [];
    });
  }
}

function leftOver(finding: Finding, refusal: string | undefined): string[] {
  const { rule, message, help, fix } = finding;
  const advice = fix ? `${refusal ?? ""} Write ${quote(fix.value, 200)} by hand.`.trim() : help;
  return [`Cannot fix ${lineFor(finding, `(${rule}) ${message}`)}`, `  ${oneLine(advice)}`];
}

export async function run(flags: BaseFlags & { dryRun?: boolean; config?: string; now?: Date }): Promise<number> {
  const repository = await GitRepository.open(process.cwd());
  const config = policySource(flags.config, repository.root);
  const branch = { ...(await baseFor(repository, flags, config)), head: WORKING_TREE, now: flags.now, config, parents };
  const edits = new Edits(repository.root);
  const judge = async () =>
    (
      await check({
        ...branch,
        repository: withUnsavedFiles(
          branch.repository,
          new Map([...edits.files].map(([path, { bytes }]) => [path, bytes])),
        ),
      })
    ).findings;

  const findings = await withProgress(async () => {
    let latest = await judge();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const due = latest.filter((finding) => isOurs(finding) && finding.fix && !edits.refusals.has(placeOf(finding)));
      if (due.length === 0) break;
      for (const [path, own] of inStage("Editing files", [...groupBy(due, (finding) => finding.path)]))
        await edits.apply(path, own);
      latest = await judge();
    }
    return latest;
  });
  const failures = edits.save(flags.dryRun ?? false);

  const left = findings.filter(isOurs);
  const others = findings.filter((finding) => finding.severity === "error" && !isOurs(finding)).length;
  const files = plural(edits.files.size - failures.length, "file");
  const outcome = flags.dryRun ? `${files} would change.` : `${files} changed.`;
  const lines = [
    ...left.flatMap((finding) => leftOver(finding, edits.refusals.get(placeOf(finding)))),
    edits.files.size + left.length === 0 ? "No version or link needs fixing." : outcome,
    ...(others > 0 ? [`\`cardwarden check\` also finds ${plural(others, "error")} that only you can mend.`] : []),
  ];
  print(`${lines.join("\n")}\n`);
  if (failures.length > 0) throw new CardwardenError(failures.join("\n"));
  return left.some(({ severity, fix }) => severity === "error" || fix) ? 1 : 0;
}
