import { labelOf } from "../capabilities/describe.js";
import { audit } from "../judge/audit.js";
import type { CapabilityKind } from "../model/capability.js";
import { unique } from "../model/collections.js";
import { CardwardenError } from "../model/errors.js";
import { notNeeded, type Report, type Skipped } from "../model/report.js";
import { WORKING_TREE } from "../model/repository.js";
import { holdersIn, type Holder } from "../policy/holders.js";
import { renderJson } from "../reporters/json.js";
import { mergeReports } from "../reporters/merge.js";
import { GitRepository } from "../sources/git-repository.js";
import { withProgress } from "../sources/show-progress.js";
import { oneLine, plural, quote } from "../text/words.js";
import { parents, policySource } from "./config.js";
import { print } from "./stdout.js";

interface Flags {
  capability?: CapabilityKind;
  report?: string[];
  format: "text" | "json";
  config?: string;
}

async function inventory({ report, config }: Flags): Promise<Report> {
  if (report) return mergeReports((await import("./report.js")).readNamed(report));
  const repository = await GitRepository.open(process.cwd());
  return audit({ repository, head: WORKING_TREE, config: policySource(config, repository.root), parents });
}

function holderLines({ card: { repository, path, id, format }, through }: Holder): string[] {
  const ways = through.map((held) => `  ${labelOf(held)}${held.implied ? ", by default" : ""}`);
  const name = id === path ? "" : ` ${id}`;
  return [
    oneLine(`${repository === undefined ? "" : `${repository}: `}${path} (${format}${name})`),
    ...unique(ways),
    "",
  ];
}

function asText(name: string, holders: Holder[], unsure: Skipped[], total: number): string {
  const doubts = unsure.length > 0 ? ["Not known:", ...unsure.map(({ reason }) => `  ${oneLine(reason)}`), ""] : [];
  const hint = holders.length === 0 && !name.includes("*") ? " A name must match whole; `*` stands for any text." : "";
  const count = `${holders.length} of ${plural(total, "card")} ${holders.length === 1 ? "holds" : "hold"}`;
  return [...holders.flatMap(holderLines), ...doubts, `${count} ${quote(name)}.${hint}`, ""].join("\n");
}

/** It answers a question and judges nothing, so it succeeds whether or not it finds a card. */
export async function run(name: string, flags: Flags): Promise<number> {
  if (name.trim() === "") throw new CardwardenError("Give the name of a capability, or a pattern such as `delete_*`.");
  const all = await withProgress(() => inventory(flags));
  const { holders, unsure } = holdersIn(all, { name, capability: flags.capability });
  const cards = holders.map(({ card }) => card);
  print(
    flags.format === "json"
      ? renderJson({ schemaVersion: 1, verdict: "pass", cards, findings: [], approval: notNeeded(), skipped: unsure })
      : asText(name, holders, unsure, all.cards.length),
  );
  return 0;
}
