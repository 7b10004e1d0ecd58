import type { Settled } from "../github/settle.js";

export interface Result extends Omit<Settled, "unposted"> {
  unposted: { what: Settled["unposted"][number]["what"] | "issue"; error: Error }[];
  subject?: "inventory";
  /** Lines for the log. */
  notes?: string[];
  /** Why the job must be run again, although its own verdict stands. */
  unfinished?: string;
}
