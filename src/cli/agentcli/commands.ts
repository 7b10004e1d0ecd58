import type { Command } from "commander";

const control = () => import("./control.js");
const adapter = () => import("./adapter.js");
const FILE = "a file, or - for standard input";
const FOLDER = ["--dir <folder>", "where the workflow files are", ".github/workflows"] as const;

/** The subcommands of `cardwarden agentcli`. Their code loads only when one runs. */
export function defineAgentcli(program: Command, finish: (status: number) => void): void {
  const agentcli = program.command("agentcli").description("validate, compile and apply agentcli manifests");
  const command = (name: string, description: string) => agentcli.command(name).description(description);
  const runs =
    <Module, Args extends unknown[]>(
      load: () => Promise<Module>,
      pick: (module: Module) => (...args: Args) => Promise<number> | number,
    ) =>
    async (...args: Args) =>
      finish(await pick(await load())(...args));

  command("validate", "list a manifest's errors and warnings under the standard, as JSON")
    .argument("<manifest>", FILE)
    .action(runs(control, ({ validate }) => validate));
  command("schema", "print a JSON Schema")
    .argument("[target]", "manifest, workflow, task, standalone-plan, rpc-request or rpc-response", "manifest")
    .action(runs(control, ({ schema }) => schema));
  command("describe", "describe a part of the standard, as JSON")
    .argument("[target]", "manifest, workflow, task, targets, commands or rpc", "commands")
    .action(runs(control, ({ describe }) => describe));
  command("compile", "print a manifest's plan, as JSON")
    .argument("<manifest>", FILE)
    .option("--target <name>", "the kind of plan", "standalone")
    .option("--explain", "add a note on each task")
    .action(runs(control, ({ compile }) => compile));
  command("serve", "answer JSON-RPC on standard input and output").action(runs(control, ({ serve }) => serve));
  command("apply", "write GitHub Actions workflows for a plan's shell tasks")
    .argument("<plan>", FILE)
    .option(...FOLDER)
    .option(
      "--environment <[workflow/task=]name>",
      "the protected environment for manual approvals; may be repeated",
      (name: string, names: string[] = []) => [...names, name],
    )
    .option("--prune", "also remove the files of workflows that this plan does not have")
    .option("--dry-run", "show the difference, and write nothing")
    .action(runs(adapter, ({ apply }) => apply));
  command("inspect", "list the workflow files that apply wrote, as JSON")
    .option(...FOLDER)
    .action(runs(adapter, ({ inspect }) => inspect));
  command("capabilities", "print what the GitHub Actions adapter can enforce, as JSON").action(
    runs(adapter, ({ capabilities }) => capabilities),
  );
}
