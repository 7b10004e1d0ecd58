import { approvesOnTimeout } from "./approves-on-timeout.js";
import { credentialCommand } from "./credential-command.js";
import { failsOpen } from "./fails-open.js";
import { inlineSecret } from "./inline-secret.js";
import { looserHandler } from "./looser-handler.js";
import { looserTask } from "./looser-task.js";
import { runtimeFeature } from "./runtime-feature.js";
import { triggerCycle } from "./trigger-cycle.js";
import { trustAboveCap } from "./trust-above-cap.js";
import { unenforcedTrust } from "./unenforced-trust.js";
import { ungatedRisk } from "./ungated-risk.js";

/** The gate's own rules. A manifest that breaks them still conforms to the standard. */
export const RISK_RULES = [
  approvesOnTimeout,
  ungatedRisk,
  trustAboveCap,
  runtimeFeature,
  triggerCycle,
  looserTask,
  looserHandler,
  unenforcedTrust,
  failsOpen,
  inlineSecret,
  credentialCommand,
];
