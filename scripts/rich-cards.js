// Valid cards that use every field of their schemas, for compare-schemas.js and the tests to mutate.

const auth = (path) => `https://auth.example.com/${path}`;
const scopes = { read: "Read orders.", write: "Change orders." };

const a2aCommon = {
  name: "Order desk",
  description: "Answers questions about orders.",
  version: "1.2.0",
  provider: { organization: "Example Shop", url: "https://shop.example.com" },
  documentationUrl: "https://shop.example.com/docs",
  defaultInputModes: ["text/plain", "application/json"],
  defaultOutputModes: ["text/plain"],
};
const track = { id: "track", name: "Track", description: "Finds a parcel.", tags: ["orders", "post"] };
const refund = {
  id: "refund",
  name: "Refund",
  description: "Starts a refund.",
  tags: ["payments"],
  examples: ["Refund order 12"],
  inputModes: ["application/json"],
  outputModes: ["application/pdf"],
};
const extensions = [
  { uri: "https://example.com/ext/trace", description: "Tracing.", required: false, params: { depth: 2 } },
];
const signatures = [
  {
    protected: Buffer.from('{"alg":"ES256","kid":"one","typ":"JOSE"}').toString("base64url"),
    signature: "c2ln",
    header: { note: "one" },
  },
];

export const a2a01 = {
  ...a2aCommon,
  url: "https://orders.example.com/a2a",
  capabilities: { streaming: true, pushNotifications: false, stateTransitionHistory: false },
  authentication: { schemes: ["Bearer"], credentials: "Ask the shop." },
  skills: [track, refund],
};

export const a2a02 = {
  ...a2aCommon,
  protocolVersion: "0.2.6",
  url: "https://orders.example.com/a2a",
  preferredTransport: "JSONRPC",
  additionalInterfaces: [{ url: "orders.example.com:8443", transport: "GRPC" }],
  iconUrl: "https://shop.example.com/icon.png",
  capabilities: { ...a2a01.capabilities, extensions },
  supportsAuthenticatedExtendedCard: true,
  securitySchemes: {
    key: { type: "apiKey", in: "header", name: "X-Key", description: "A shop key." },
    bearer: { type: "http", scheme: "bearer", bearerFormat: "JWT" },
    oidc: { type: "openIdConnect", openIdConnectUrl: auth("discovery") },
    oauth: {
      type: "oauth2",
      flows: {
        authorizationCode: { authorizationUrl: auth("in"), tokenUrl: auth("token"), refreshUrl: auth("again"), scopes },
        clientCredentials: { tokenUrl: auth("token"), scopes },
        implicit: { authorizationUrl: auth("in"), scopes },
        password: { tokenUrl: auth("token"), scopes },
      },
    },
  },
  security: [{ oauth: ["read"] }, { key: [], bearer: [] }],
  skills: [track, refund],
};

export const a2a03 = {
  ...a2a02,
  protocolVersion: "0.3.0",
  securitySchemes: {
    ...a2a02.securitySchemes,
    oauth: { ...a2a02.securitySchemes.oauth, oauth2MetadataUrl: auth("metadata") },
    tls: { type: "mutualTLS" },
  },
  skills: [track, { ...refund, security: [{ oauth: ["write"] }] }],
  signatures,
};

export const a2a10 = {
  ...a2aCommon,
  supportedInterfaces: [
    { url: "https://orders.example.com/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0", tenant: "eu" },
    { url: "orders.example.com:8443", protocolBinding: "GRPC", protocolVersion: "1.0" },
  ],
  capabilities: { streaming: true, pushNotifications: false, extendedAgentCard: true, extensions },
  securitySchemes: {
    key: { apiKeySecurityScheme: { location: "header", name: "X-Key" } },
    bearer: { httpAuthSecurityScheme: { scheme: "bearer" } },
    oidc: { openIdConnectSecurityScheme: { openIdConnectUrl: auth("discovery") } },
    oauth: {
      oauth2SecurityScheme: {
        flows: {
          authorizationCode: { authorizationUrl: auth("in"), tokenUrl: auth("token"), scopes, pkceRequired: true },
        },
      },
    },
    tls: { mtlsSecurityScheme: {} },
  },
  securityRequirements: [{ schemes: { oauth: { list: ["read"] } } }, { schemes: { key: {}, bearer: {} } }],
  skills: [track, { ...refund, securityRequirements: [{ schemes: { oauth: { list: ["write"] } } }] }],
  signatures,
};

const event = (name) => ({ type: "object", required: [name], properties: { [name]: { enum: ["on", "off"] } } });
const tags = [
  { id: "captions", name: "Captions", description: "Writes captions.", examples: ["Caption this talk"] },
  { id: "chapters", name: "Chapters" },
];
const blocksCommon = {
  identity: {
    agentName: "talk_editor",
    displayName: "Talk editor",
    description: "Prepares a recorded talk.",
    version: "1.2.0",
    provider: { organization: "Example Media", url: "https://media.example.com" },
    documentationUrl: "https://media.example.com/docs",
    repositoryUrl: "https://media.example.com/code",
    iconUrl: "https://media.example.com/icon.png",
  },
  capabilities: { taskKinds: ["pipe"] },
  io: {
    inputs: [
      {
        id: "options",
        description: "How to edit.",
        contentType: "application/json",
        required: true,
        example: { style: "brief" },
        schema: {
          type: "object",
          title: "Options",
          description: "All options.",
          required: ["style"],
          properties: {
            style: {
              type: "string",
              title: "Style",
              description: "The tone.",
              enum: ["brief", "full"],
              default: "brief",
            },
            chapters: { type: "integer", minimum: 1, maximum: 20 },
            names: { type: "array", minItems: 0, maxItems: 9, items: { type: "string" } },
            legal: { type: "object", required: ["agreed"], properties: { agreed: { type: "boolean", const: true } } },
          },
        },
      },
      { id: "glossary", description: "Special terms.", contentType: "text/plain", required: false },
      {
        id: "recording",
        description: "The talk.",
        contentType: "video/mp4",
        required: true,
        accept: ["video/*", "audio/mpeg"],
        maxSizeBytes: 1000000,
      },
    ],
    outputs: [
      {
        id: "result",
        description: "The edit.",
        contentType: "application/json",
        guaranteed: true,
        example: {},
        schema: event("done"),
      },
      { id: "notes", contentType: "text/markdown", guaranteed: false },
    ],
  },
  streams: {
    _default: { direction: "outbound", format: "events", description: "Progress.", schema: event("busy") },
    commands: { direction: "inbound", format: "events", affinity: "shared", schema: event("pause") },
    chat: {
      direction: "bidirectional",
      format: "events",
      inboundSchema: event("ask"),
      outboundSchema: event("answer"),
    },
    preview: { direction: "outbound", format: "bytes", affinity: "dedicated", contentType: "video/mp4" },
  },
  security: {
    encryption: {
      required: true,
      algorithm: "x25519",
      consumerKeyRequired: false,
      agentPublicKey: "cHVibGlj",
      agentKeyUrl: "https://media.example.com/key",
      documentationUrl: "https://media.example.com/docs/keys",
    },
  },
  services: { webhooks: true },
  extensions: { blocks: { listing: "private" } },
  runtime: {
    handler: "./handler.ts",
    handlerExport: "edit",
    concurrency: 2,
    expectedInstances: 2,
    maxPendingBacklog: 5,
    maxRunningTimeSec: 600,
  },
};

export const blocksSeed = { ...blocksCommon, skills: tags };

export const blocksRequestOnly = {
  identity: blocksCommon.identity,
  skills: [{ id: "captions", name: "Captions" }],
  runtime: { handler: "./handler.ts" },
  capabilities: { taskKinds: ["request"] },
  streams: { _default: { direction: "outbound", format: "bytes" } },
};

export const blocks = {
  ...blocksCommon,
  identity: {
    ...blocksCommon.identity,
    webApps: [{ url: "https://media.example.com/app", label: "Desk", description: "Edit by hand." }],
  },
  tags,
  connections: [
    { integration: "drive", scopes: ["read", "list"] },
    { integration: "chat", scopes: ["post"], required: false },
  ],
};

const RAIL_TEXTS = `agent function job trigger data_scope output_contract gate limits ledger evaluation main_metric owner
  kill_switch never where_it_runs`;

export const rail = {
  rail: "refund-drafter",
  version: "1.0",
  level: "L2",
  risk: "medium",
  ...Object.fromEntries(RAIL_TEXTS.split(/\s+/).map((key) => [key, "Some text."])),
  tool_scope: { read: "get_order", propose: "draft_refund", execute: "None." },
  profile: "https://example.com/rails/refund-drafter",
  x_team: "support",
};

export const treeship = {
  schema: "agent_card.v1",
  agent: "agent://release-bot",
  keyid: "key_5a3c7e91b2d40f68",
  version: "1.0.0",
  owner: "org://example",
  supersedes: null,
  capabilities: { tools: ["repo.read"] },
  constraints: { requires_human_approval: true },
  attestations: [],
  evidence_anchor: {},
  policy_ref: "policies/release",
};

export const mhs = {
  $schema: "https://example.com/capability.schema.json",
  capability_id: "cap.lamp.dim.v2",
  supersedes: "cap.lamp.dim.v1",
  title: "Dim a lamp",
  summary: "Sets the brightness of one lamp.",
  status: "stable",
  profile: "core",
  since: "1.0.0",
  verb: "write",
  domain: "lighting",
  resource_kinds: ["lamp", "*"],
  modes: ["hardware", "simulated"],
  tags: ["light"],
  input_schema: { type: "object" },
  output_schema: { type: "object" },
  examples: [{ level: 40 }],
  units: { level: "%" },
  effects: ["The lamp changes."],
  hazards: ["Glare."],
  preconditions: ["The lamp has power."],
  postconditions: ["The level is set."],
  determinism: "exact",
  concurrency: "exclusive",
  risk_class: "R1",
  requires_permit: false,
  typical_duration_ms: 200,
  notes: "None.",
  conformance_tests: ["dims"],
  constraints: {
    rate_limit: { max_per_second: 2, max_per_minute: 60, burst: 3 },
    concurrency: "serialized",
    max_duration_ms: 1000,
    cancellable: true,
    requires_session_mode: ["hardware"],
    long_running: false,
  },
  limits: {
    level: { min: 0, max: 100, unit: "%", reason: "Its range.", source: "vendor_doc", ref: "Manual", per: "session" },
    heat: "operator_required",
    "colour[*]": { min: [0, 0], max: [9, 9], names: ["warm", "cold"] },
  },
  safety: {
    risk_class: "R1",
    requires_permit: true,
    interlocks: ["cover"],
    limits: { fade: { allowed: ["slow", 1, true] } },
  },
  "x-mhs-replaced-by": "cap.lamp.set.v1",
  "x-vendor": {},
};

const MHS_REQUIRED = "capability_id title summary verb resource_kinds tags input_schema output_schema".split(" ");

export const mhsWorld = {
  ...Object.fromEntries(MHS_REQUIRED.map((key) => [key, mhs[key]])),
  domain: "world",
  profile: "sim",
  modes: ["simulated", "replay"],
};
