import type { CapabilityChange } from "./capability.js";
import type { ChangeKind } from "./change-kind.js";
import type { Authority, Impact } from "./report.js";

/** What became of one part of a capability, such as one field of a schema. It is reported as a change of its own. */
export interface Part extends Pick<CapabilityChange, "scope" | "before" | "after"> {
  /** Its place, as the rest of a pointer that starts with the capability's. */
  at: string;
  /** Without a name of its own, the part goes by its capability's. */
  name?: string;
  authority: Authority;
  kind: ChangeKind;
  impact: Impact;
  message: string;
}
