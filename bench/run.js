// Times whole processes of the built CLI, side by side with ajv-cli. `npm run bench -- WORD` runs the rows that hold WORD.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { asJson, blocksCard, firstCommit, pathOf, writeCards, writeRepository } from "./cards.js";

const temp = mkdtempSync(join(tmpdir(), "cardwarden-bench-"));
const made = new Map();
const once = (name, make) => made.get(name) ?? made.set(name, make(join(temp, name))).get(name);
const cards = (count, ending = "json") => once(`${count}-${ending}`, (root) => writeCards(root, count, ending));

const cardwarden = (cwd, ...args) => ({ cwd, args: [resolve("dist/cli.js"), ...args] });

function ajv(cwd, files) {
  // It is installed here and not with the project, which has no other use for it.
  const root = once(
    "ajv",
    (prefix) => (
      execFileSync(process.execPath, [
        process.env.npm_execpath,
        "install",
        "--silent",
        "--prefix",
        prefix,
        "ajv-cli@5",
        "ajv-formats@2",
      ]),
      prefix
    ),
  );
  const flags = [
    "--spec=draft2020",
    "--strict=false",
    "-c",
    join(root, "node_modules/ajv-formats"),
    "-s",
    resolve("schemas/blocks.schema.json"),
  ];
  return { cwd, args: [join(root, "node_modules/ajv-cli/dist/index.js"), "validate", ...flags, "-d", files] };
}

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

/** Each commit after the first edits one card. */
function history(count, commits) {
  const edits = Array.from({ length: commits }, (_, step) => ["main", editOf(step % 100, step + 1)]);
  const root = once(`history-${count}-${commits}`, (folder) =>
    writeRepository(folder, [["main", firstCommit(count)], ...edits]),
  );
  return cardwarden(root, "audit", "--history", "--head", "main");
}

const ROWS = [
  ["one card", "ajv-cli", 20, () => [cardwarden(cards(1), "validate", pathOf(0)), ajv(cards(1), pathOf(0))]],
  ["one card", "starting Node", 20, () => [cardwarden(cards(1), "validate", pathOf(0)), { args: ["-e", "0"] }]],
  [
    "one rail card",
    "starting Node",
    20,
    () => [cardwarden("examples/cards/rails", "validate", "."), { args: ["-e", "0"] }],
  ],
  [
    "10,000 JSON cards",
    "ajv-cli",
    7,
    () => [cardwarden(cards(10_000), "validate", "."), ajv(cards(10_000), "*/*.json")],
  ],
  [
    "10,000 YAML cards",
    "ajv-cli",
    7,
    () => [cardwarden(cards(10_000, "yaml"), "validate", "."), ajv(cards(10_000, "yaml"), "*/*.yaml")],
  ],
  ["5-card pull request among 10,000", "among 10", 11, () => [pullRequest(10_000), pullRequest(10)]],
  [
    "100,000 JSON cards",
    "10,000",
    3,
    () => [cardwarden(cards(100_000), "validate", "."), cardwarden(cards(10_000), "validate", ".")],
  ],
  ["history of 5,000 commits, 100 cards", "500 commits", 3, () => [history(100, 5000), history(100, 500)]],
  ["history of 5,000 commits, 10,000 cards", "100 cards", 3, () => [history(10_000, 5000), history(100, 5000)]],
];

const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>process.stderr.write(' '+process.resourceUsage().maxRSS))";

// Node reads these certificates at every start, which would add the same time to both sides and hide the difference.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function run({ cwd, args }, flags = []) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [...flags, ...args], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 2 ** 30,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr.slice(0, 500)}`);
  return { ms: performance.now() - start, stderr };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}\n`);
  console.log("| work | median | against | its median | time ratio | peak memory |\n|---|---|---|---|---|---|");
  for (const [work, against, rounds, prepare] of ROWS.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
    const [ours, theirs] = prepare();
    // The first runs warm the file cache. Taking turns spreads any disturbance over both.
    const kilobytes = Number(run(ours, ["--import", REPORT_MEMORY]).stderr.split(" ").at(-1));
    run(theirs);
    const times = Array.from({ length: rounds }, () => [run(ours).ms, run(theirs).ms]);
    const [a, b] = [0, 1].map((side) => median(times.map((pair) => pair[side])));
    console.log(
      `| ${work} | ${a.toFixed(0)} ms | ${against} | ${b.toFixed(0)} ms | ${(a / b).toFixed(2)} | ${(kilobytes / 1024).toFixed(0)} MB |`,
    );
  }
} finally {
  rmSync(temp, { recursive: true, force: true });
}
