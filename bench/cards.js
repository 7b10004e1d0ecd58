// Generated cards and repositories for the benchmarks.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";

/** A card of about 1 kB with one warning: the default of `passes` is text. One name is often the start of another. */
export const blocksCard = (index, patch = 0) => ({
  identity: {
    agentName: `agent_${index + 1}`,
    displayName: `Translator ${index}`,
    description: `Translates support articles, revision ${patch}.`,
    version: `1.0.${patch}`,
    provider: { organization: "Example" },
  },
  capabilities: { taskKinds: ["request"] },
  io: {
    inputs: [
      {
        id: "article",
        description: "The article and the language wanted.",
        contentType: "application/json",
        required: true,
        example: { body: "Good morning", language: "fi" },
        schema: {
          type: "object",
          required: ["body"],
          properties: {
            body: { type: "string" },
            language: { type: "string", enum: ["fi", "sv", "et"] },
            passes: { type: "integer", default: "2" },
          },
        },
      },
    ],
    outputs: [{ id: "translation", contentType: "text/markdown", guaranteed: true }],
  },
  tags: [
    { id: "translate", name: "Translate", description: "Keeps the layout of the article." },
    { id: "glossary", name: "Glossary" },
  ],
  runtime: { handler: "./handler.ts", maxRunningTimeSec: 60 },
});

export const asJson = (card) => `${JSON.stringify(card, null, 2)}\n`;
const folderOf = (index) => `team-${Math.floor(index / 100)}`;
export const pathOf = (index, ending = "json") => `${folderOf(index)}/card-${index}.${ending}`;

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** A hundred cards to a folder, beside the handler that they name. */
export function writeCards(root, count, ending) {
  for (let index = 0; index < count; index++) {
    if (index % 100 === 0) writeFiles(root, { [`${folderOf(index)}/handler.ts`]: "" });
    writeFileSync(join(root, pathOf(index, ending)), (ending === "json" ? asJson : stringify)(blocksCard(index)));
  }
}

export const firstCommit = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      [pathOf(index), asJson(blocksCard(index))],
      [`${folderOf(index)}/handler.ts`, ""],
    ]).flat(),
  );

/** A packed repository, as after a clone. Each commit is `[branch, files]` and follows the one before it. Null deletes a file. */
export function writeRepository(root, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map(([branch, files], index) => {
    const changes = Object.entries(files).map(([path, text]) =>
      text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
    );
    return `commit refs/heads/${branch}\nmark :${index + 1}\ncommitter bench <bench@example.com> ${1_700_000_000 + index} +0000\n${data("Edit")}${index > 0 ? `from :${index}\n` : ""}${changes.join("")}`;
  });
  mkdirSync(root, { recursive: true });
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: root });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: root, input: stream.join("") });
  execFileSync("git", ["repack", "-adfq"], { cwd: root });
  return root;
}
