// Times whole processes of the built command line, and prints the table of docs/speed.md.
// `npm run bench -- WORD` runs only the rows that hold WORD. commands.js says what a row is.
import { spawnSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { ROWS as REPOSITORIES } from "./repositories.js";
import { ROWS as SCALING } from "./scaling.js";
import { ROWS as SETTINGS } from "./settings.js";
import { ROWS as TRICKS } from "./tricks.js";
import { ROWS as VALIDATION } from "./validation.js";

const ROWS = [...VALIDATION, ...SETTINGS, ...REPOSITORIES, ...SCALING, ...TRICKS];

const REPORT_MEMORY =
  "data:text/javascript,process.on('exit',()=>process.stderr.write(' '+process.resourceUsage().maxRSS))";

const env = {
  ...process.env,
  // Node reads these certificates at every start, which would add the same time to both sides and hide the difference.
  NODE_EXTRA_CA_CERTS: undefined,
  GITHUB_API_URL: "http://127.0.0.1:1",
  GITHUB_SERVER_URL: "http://127.0.0.1:1",
};

function run({ cwd, program = process.execPath, args, statuses = [0], says }, nodeFlags = []) {
  const start = performance.now();
  const { status, signal, stdout, stderr } = spawnSync(program, [...nodeFlags, ...args], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - start;
  if (!statuses.includes(status) || says?.test(`${stdout}${status === 2 ? stderr : ""}`) === false)
    throw new Error(`${args.join(" ")} ended with ${status ?? signal}:\n${`${stdout}${stderr}`.slice(-1000)}`);
  return { ms, stderr: `${stderr}` };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const whole = (number) => Math.round(number).toLocaleString("en");

function measure({ work, against, rounds, peer, prepare }) {
  const [ours, theirs] = prepare();
  // The first runs warm the file cache. Taking turns spreads any disturbance over both sides.
  const kilobytes = Number(run(ours, ["--import", REPORT_MEMORY]).stderr.split(" ").at(-1));
  run(theirs);
  const times = Array.from({ length: rounds }, () => [run(ours).ms, run(theirs).ms]);
  const [a, b] = [0, 1].map((side) => median(times.map((pair) => pair[side])));
  const result = peer ? `${(b / a).toFixed(2)} times the speed` : `${(a / b).toFixed(2)} times the time`;
  return [work, `${whole(a)} ms`, `${whole(kilobytes / 1024)} MB`, `${against}: ${whole(b)} ms`, result];
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}\n`);
printRow(["work", "time", "peak memory", "against", "result"]);
printRow(["---", "--:", "--:", "---", "---"]);
for (const row of ROWS.filter(({ work, against }) => `${work} ${against}`.includes(process.argv[2] ?? "")))
  try {
    printRow(measure(row));
  } catch (error) {
    // One broken row must not cost the figures of the others.
    printRow([row.work, "", "", row.against, "failed"]);
    console.error(error.message);
    process.exitCode = 1;
  }
