import type { JsonObject } from "../../model/json.js";

/** The places that the rules' examples patch. */
export const WORKFLOW = "/workflows/0";
export const EXPORT = `${WORKFLOW}/tasks/0`;
export const REMIND = `${WORKFLOW}/tasks/1`;

export const sample: { path: string; data: JsonObject } = {
  path: "jobs/billing.json",
  data: {
    version: "0.2",
    workflows: [
      {
        id: "billing",
        name: "Overdue invoices",
        contract: { sandbox: "strict", network: "restricted" },
        tasks: [
          {
            id: "export",
            name: "Export overdue invoices",
            target: { session_target: "shell" },
            shell: { program: "bin/export", args: ["--overdue"] },
            schedule: { cron: "30 6 * * 1" },
          },
          {
            id: "remind",
            name: "Send reminders",
            target: { session_target: "isolated" },
            prompt: "Write one polite reminder for each overdue invoice.",
            trigger: { parent: "export", on: "success" },
            approval: { policy: "manual", risk_level: "high" },
          },
        ],
      },
    ],
  },
};
