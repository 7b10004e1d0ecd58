import { approvalTwice } from "./approval-twice.js";
import { authorizationProfile } from "./authorization-profile.js";
import { contextLimit } from "./context-limit.js";
import { deliveryRecipient } from "./delivery-recipient.js";
import { duplicateId } from "./duplicate-id.js";
import { evidenceProfile } from "./evidence-profile.js";
import { identityProfile } from "./identity-profile.js";
import { invocation } from "./invocation.js";
import { payload } from "./payload.js";
import { proofProfile } from "./proof-profile.js";
import { scheduledApproval } from "./scheduled-approval.js";
import { shellIntent } from "./shell-intent.js";
import { triggerCondition } from "./trigger-condition.js";
import { triggerParent } from "./trigger-parent.js";
import { trustUnreachable } from "./trust-unreachable.js";
import { unknownKey } from "./unknown-key.js";
import { unknownRef } from "./unknown-ref.js";

/** The checks of Profile A that no schema can make: its errors, then its warnings. */
export const STANDARD_RULES = [
  invocation,
  duplicateId,
  triggerParent,
  triggerCondition,
  payload,
  deliveryRecipient,
  unknownRef,
  trustUnreachable,
  identityProfile,
  proofProfile,
  authorizationProfile,
  evidenceProfile,
  unknownKey,
  approvalTwice,
  scheduledApproval,
  contextLimit,
  shellIntent,
];
