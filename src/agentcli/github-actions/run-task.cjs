// Runs the task that AGENTCLI_TASK describes. No shell reads its arguments.
const { spawn } = require("node:child_process");
const { randomUUID } = require("node:crypto");
const { appendFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");

const { AGENTCLI_TASK, AGENTCLI_SINCE, GITHUB_OUTPUT, ...env } = process.env;
const task = JSON.parse(AGENTCLI_TASK);
const MOST_OUTPUT = 64 * 2 ** 20;

// Gives the program's output, and why it failed if it did.
function run(program, args, timeout, keep) {
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd: task.cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    const kept = [];
    let size = 0;
    let failure;
    const stop = (reason) => {
      failure ??= reason;
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {
        // The program and all that it started have ended.
      }
      // A process that left the group could hold the pipes open for ever.
      setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), 1000).unref();
    };
    const timer = timeout && setTimeout(stop, timeout, `it took longer than ${timeout} ms`);
    for (const pipe of [child.stdout, child.stderr]) pipe.pipe(process.stdout, { end: false });
    child.stdout.on("data", (chunk) => {
      if (keep && (size += chunk.length) > MOST_OUTPUT) stop("it wrote more than 64 MiB");
      else if (keep) kept.push(chunk);
    });
    child.on("error", (error) => (failure = error.message));
    child.on("exit", (status, signal) => {
      clearTimeout(timer);
      stop(status === 0 ? undefined : `it ended with ${signal ?? `status ${status}`}`);
    });
    child.on("close", () => {
      clearTimeout(timer);
      resolve({ failure, stdout: Buffer.concat(kept).toString() });
    });
  });
}

async function attempt() {
  const { failure, stdout } = await run(task.program, task.args, task.timeout_ms, task.format || task.conditions);
  if (failure) return { failure, stdout };
  try {
    if (task.format === "json") JSON.parse(stdout);
    if (task.format === "ndjson") for (const line of stdout.split("\n")) if (line.trim()) JSON.parse(line);
  } catch {
    return { failure: `its output is not ${task.format}`, stdout };
  }
  const check = task.verify && (await run("sh", ["-c", task.verify.shell], task.verify.timeout_seconds * 1000));
  if (!check?.failure) return { stdout };
  if (task.verify.on_failure !== "warn") return { failure: `verify failed: ${check.failure}`, stdout };
  console.log(`\nWarning: verify failed: ${check.failure}.`);
  return { stdout };
}

const holds = (condition, stdout) =>
  condition.startsWith("regex:")
    ? new RegExp(condition.slice("regex:".length)).test(stdout)
    : stdout.includes(condition.slice("contains:".length));

async function main() {
  if (task.delay_s) await sleep(Math.max(0, (Number(AGENTCLI_SINCE) || Date.now()) + task.delay_s * 1000 - Date.now()));
  // The runner must not obey what the task prints.
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}`);
  let result = { stdout: "" };
  for (let count = 1; task.program && count <= 1 + (task.max_retries ?? 0); count++) {
    result = await attempt();
    if (!result.failure) break;
    console.log(`\nAttempt ${count} failed: ${result.failure}.`);
  }
  console.log(`\n::${resume}::`);
  const met = Object.entries(task.conditions ?? {}).filter(([, condition]) => holds(condition, result.stdout));
  appendFileSync(GITHUB_OUTPUT, `ended=${Date.now()}\nmet=${met.map(([job]) => `[${job}]`).join("")}\n`);
  process.exitCode = result.failure ? 1 : 0;
}

main();
