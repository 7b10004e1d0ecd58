import type { ChangeRow, Delta } from "../../../model/change-table.js";
import { remember } from "../../../model/collections.js";
import { asObject, type Json, type JsonObject } from "../../../model/json.js";
import { quote } from "../../../text/words.js";
import { itemsAt } from "../fields.js";
import { nameAt, turnedOff, turnedOn } from "./rows.js";

const connection = (delta: Delta): string => `connection to ${nameAt(delta, 1)}`;

const isRequired = (value: Json | undefined): boolean => asObject(value).required !== false;

const requiredIntegrations = new WeakMap<JsonObject, Set<Json | undefined>>();
const inRequiredConnection = ({ head: { data }, keys }: Delta): boolean =>
  remember(
    requiredIntegrations,
    data,
    () => new Set(itemsAt(data, "/connections").flatMap(({ item }) => (isRequired(item) ? [item.integration] : []))),
  ).has(keys[1]?.split("\0")[0]);

const scopeAdded = (delta: Delta): string => `The ${connection(delta)} now asks for the scope ${nameAt(delta, 3)}.`;

const connectionRows: ChangeRow[] = [
  {
    at: "/connections/*",
    on: "added",
    when: ({ after }) => isRequired(after),
    kind: "connection-added",
    holds: "credential",
    edit: "Required connection added",
    impact: "breaking",
    authority: "widens",
  },
  {
    at: "/connections/*",
    on: "added",
    kind: "connection-added",
    holds: "credential",
    edit: "Optional connection added",
    impact: "additive",
    authority: "widens",
  },
  {
    at: "/connections/*",
    on: "removed",
    kind: "connection-removed",
    edit: "Connection removed",
    impact: "additive",
    authority: "narrows",
  },
  {
    at: "/connections/*/required",
    when: ({ before }) => before === false,
    kind: "connection-required",
    edit: "Connection made required",
    impact: "breaking",
    authority: "widens",
  },
  {
    at: "/connections/*/required",
    when: ({ after }) => after === false,
    kind: "connection-optional",
    edit: "Connection made optional",
    impact: "additive",
    authority: "narrows",
  },
  {
    at: "/connections/*/scopes/*",
    on: "added",
    when: inRequiredConnection,
    kind: "scope-added",
    holds: "credential",
    edit: "Scope added to a required connection",
    impact: "breaking",
    authority: "widens",
    message: scopeAdded,
  },
  {
    at: "/connections/*/scopes/*",
    on: "added",
    kind: "scope-added",
    holds: "credential",
    edit: "Scope added to an optional connection",
    impact: "additive",
    authority: "widens",
    message: scopeAdded,
  },
  {
    at: "/connections/*/scopes/*",
    on: "removed",
    kind: "scope-removed",
    edit: "Scope removed",
    impact: "additive",
    authority: "narrows",
    message: (delta) => `The ${connection(delta)} no longer asks for the scope ${nameAt(delta, 3)}.`,
  },
];

const DEMANDS = ["/security/encryption/required", "/security/encryption/consumerKeyRequired"];

const encryptionRows: ChangeRow[] = [
  {
    at: "/security/encryption",
    on: "added",
    when: ({ after }) => asObject(after).required === true || asObject(after).consumerKeyRequired === true,
    kind: "encryption-required",
    edit: "Encryption block added that requires encryption or a consumer key",
    impact: "breaking",
    authority: "narrows",
  },
  {
    at: "/security/encryption",
    on: "added",
    kind: "encryption-offered",
    edit: "Encryption block added that requires nothing",
    impact: "additive",
    authority: "narrows",
  },
  {
    at: "/security/encryption",
    on: "removed",
    kind: "encryption-removed",
    edit: "Encryption block removed",
    impact: "breaking",
    authority: "widens",
  },
  {
    at: DEMANDS,
    when: turnedOn,
    kind: "encryption-required",
    edit: "Encryption or a consumer key made required",
    impact: "breaking",
    authority: "narrows",
  },
  {
    at: DEMANDS,
    when: turnedOff,
    kind: "encryption-optional",
    edit: "Encryption or a consumer key no longer required",
    impact: "additive",
    authority: "widens",
  },
  {
    at: "/security/encryption/algorithm",
    kind: "algorithm-changed",
    edit: "Encryption algorithm changed",
    impact: "breaking",
    authority: "same",
    message: ({ before, after }) => `The encryption algorithm changed from ${quote(before)} to ${quote(after)}.`,
  },
  {
    at: ["/security/encryption/agentPublicKey", "/security/encryption/agentKeyUrl"],
    kind: "agent-key-changed",
    edit: "The agent's key or key URL changed",
    impact: "breaking",
    authority: "widens",
    message: ({ keys, before, after }) =>
      `The encryption key in ${quote(keys[2])} changed from ${quote(before)} to ${quote(after)}.`,
  },
];

const webAppRows: ChangeRow[] = [
  {
    at: "/identity/webApps/*",
    on: "added",
    kind: "web-app-added",
    holds: "host",
    edit: "Web app added, or its URL changed",
    impact: "additive",
    authority: "widens",
    message: (delta) => `The web app ${nameAt(delta, 2)} was added.`,
  },
  {
    at: "/identity/webApps/*",
    on: "removed",
    kind: "web-app-removed",
    edit: "Web app removed",
    impact: "editorial",
    authority: "narrows",
    message: (delta) => `The web app ${nameAt(delta, 2)} was removed.`,
  },
];

/** The rows for what reaches users' data and tokens, and for what protects them. */
export const accessRows = [...connectionRows, ...encryptionRows, ...webAppRows];
