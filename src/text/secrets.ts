// Only credentials whose issuers give them a telling shape: guessing by entropy would refuse sound cards.
const SHAPES: readonly [name: string, pattern: string][] = [
  ["a GitHub token", String.raw`gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{50,255}`],
  ["a GitLab token", String.raw`glpat-[\w-]{20,255}`],
  ["an AWS access key", String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`],
  ["a Slack token", String.raw`xox[abeprs]-\d[A-Za-z0-9-]{20,255}`],
  ["a Slack webhook", String.raw`hooks\.slack\.com/services/T\w{6,20}/B\w{6,20}/\w{20,60}`],
  ["a Stripe key", String.raw`[sr]k_live_[A-Za-z0-9]{20,255}`],
  ["a Google API key", String.raw`AIza[\w-]{35}`],
  [
    "a model provider's API key",
    String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{32,255}|sk-[A-Za-z0-9]{40,255}|hf_[A-Za-z0-9]{34,255}`,
  ],
  ["an npm token", String.raw`npm_[A-Za-z0-9]{36,255}`],
  ["a SendGrid key", String.raw`SG\.[\w-]{22}\.[\w-]{43}`],
  [
    "a private key",
    String.raw`BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\w+/=\s\\]|[:,.(](?! ?-)|-(?!-)){40,8000}`,
  ],
  ["a password in a URL", String.raw`(?<=://[^\s/:@"']{1,64}:)[^\s/@"']{6,200}(?=@[\w[])`],
];

const SECRET = new RegExp(SHAPES.map(([, pattern]) => String.raw`(?<![A-Za-z0-9])(${pattern})`).join("|"), "g");
/** Far quicker than the full pattern, and true of every text that it matches. */
export const MAY_HOLD_SECRET =
  /gh[pousr]_|github_pat_|glpat-|A[KS]IA|xox.-|hooks\.slack|k_live_|AIza|sk-|hf_|npm_|SG\.|PRIVATE KEY|:\/\/[^\s/:]{1,64}:[^\s/]{6,200}@/;
const STAND_IN =
  /example|placeholder|redacted|changeme|your[_-]|(.)\1{7}|^(?:pass(?:word|wd)?|secret|token|api[_-]?key|\*+)$|^[$<{%[]/i;

/** What kind of credential the text holds, if any. */
export function secretIn(text: string): string | undefined {
  if (!MAY_HOLD_SECRET.test(text)) return undefined;
  for (const match of text.matchAll(SECRET)) {
    const name = SHAPES[match.slice(1).findIndex(Boolean)]?.[0];
    // Key material has long runs of one letter, and is indented, so it would pass for a stand-in.
    if (name === "a private key" ? /[\w+/]{40}/.test(match[0]) : !STAND_IN.test(match[0])) return name;
  }
  return undefined;
}

/** Masks credentials and keeps every line and column where it was. */
export const maskSecrets = (text: string): string =>
  MAY_HOLD_SECRET.test(text) ? text.replace(SECRET, (secret) => secret.replace(/\S/g, "*")) : text;

export const redact = (text: string): string =>
  MAY_HOLD_SECRET.test(text) ? text.replace(SECRET, "[redacted]") : text;
