import type { CustomSettings } from "../formats/custom.js";
import type { Severity } from "../model/report.js";

// The policy file, as schemas/policy.schema.json admits it.

export type Globs = string | string[];
export type Grade = Severity | "off";

export interface FileSettings {
  rules?: Record<string, Grade>;
  versions?: "every-edit" | "on-release";
  supersedes?: "required" | "optional";
}

export interface ApprovalRule {
  when?: {
    format?: string | string[];
    files?: Globs;
    risk?: string | string[];
    level?: string;
    kind?: string | string[];
  };
  required?: number;
  from?: string | string[];
}

export interface Waiver {
  rule: string;
  files?: Globs;
  commit?: string;
  reason: string;
  expires: string;
}

export interface Settings extends FileSettings {
  exclude?: Globs;
  cards?: { files: Globs; format?: string; schema?: string }[];
  overrides?: (FileSettings & { files: Globs })[];
  approval?: { required?: number; rules?: ApprovalRule[] };
  waivers?: Waiver[];
  formats?: CustomSettings[];
}
