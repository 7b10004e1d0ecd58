import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { compileManifest } from "../../../src/agentcli/compile.js";
import { applyPlan } from "../../../src/agentcli/github-actions/apply.js";
import { readPlan } from "../../../src/agentcli/read-plan.js";
import { runNode, scratchFolder } from "../../support/process.js";

/** A shell task that notes its id in the file `ran`, and then runs `script`. */
const task = (id, script, more) => ({
  id,
  name: id,
  target: { session_target: "shell" },
  shell: { program: "sh", args: ["-c", `echo ${id} >> ran; ${script}`] },
  ...more,
});
export const root = (script = "", more) => task("root", script, { schedule: { cron: "0 2 * * *" }, ...more });
export const child = (id, trigger, more) =>
  task(id, "", { trigger: { parent: "root", on: "success", ...trigger }, ...more });

export const nightly = (...tasks) => ({ version: "0.2", workflows: [{ id: "nightly", name: "Nightly", tasks }] });

export const applied = (manifest, options, existing = {}) =>
  applyPlan(readPlan(compileManifest(manifest)).plan, new Map(Object.entries(existing)), options);

/** The few forms of expression that the adapter writes mean the same in JavaScript. */
function evaluate(text, contexts) {
  const code = /^\$\{\{ (.*) \}\}$/.exec(text)?.[1];
  if (code === undefined) return String(text);
  const read = (path) => path.split(".").reduce((value, key) => value?.[key], contexts) ?? "";
  const script = code.replace(/(?:needs|steps|github)\.[\w.-]+/g, (path) => JSON.stringify(read(path)));
  return new Function("cancelled", "contains", `return ${script}`)(
    () => false,
    (whole, part) => whole.includes(part),
  );
}

async function runJob(job, needs, folder, env) {
  const contexts = { needs, steps: {}, github: { token: "job-token" } };
  const [script, output] = [join(folder, "step"), join(folder, "output")];
  const values = (fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, evaluate(text, contexts)]));
  let [result, log] = ["success", ""];
  for (const step of job.steps) {
    if (!step.run || result === "failure") continue;
    writeFileSync(script, step.run);
    writeFileSync(output, "");
    const { status, stdout, stderr } = await runNode([script], {
      cwd: folder,
      env: { ...env, ...values(step.env), GITHUB_OUTPUT: output },
    });
    const lines = readFileSync(output, "utf8").split("\n");
    contexts.steps[step.id] = { outputs: Object.fromEntries(lines.map((line) => line.split("="))) };
    log += stdout + stderr;
    if (status !== 0) result = "failure";
  }
  return { result, log, outputs: values(job.outputs) };
}

/** Runs the steps of a manifest's first workflow file for real. Checkout is left out; all jobs share one folder. */
export async function runWorkflow(tasks, { environments, env, beforeJob } = {}) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "ran"), "");
  const jobs = {};
  for (const [id, job] of Object.entries(parse(applied(nightly(...tasks), { environments }).edits[0].after).jobs)) {
    await beforeJob?.(id);
    const needs = Object.fromEntries((job.needs ?? []).map((name) => [name, jobs[name]]));
    jobs[id] = job.if && !evaluate(job.if, { needs }) ? { result: "skipped" } : await runJob(job, needs, folder, env);
  }
  const read = (name) => readFileSync(join(folder, name), "utf8");
  return { jobs, read, ran: read("ran").split("\n").filter(Boolean) };
}
