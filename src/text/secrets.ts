// Only credentials whose issuers give them a telling shape: guessing by entropy would refuse sound cards.
const SHAPES: readonly [name: string, pattern: string][] = [
  ["a GitHub token", String.raw`gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{50,255}`],
  ["a GitLab token", String.raw`glpat-[\w-]{20,255}`],
  // Without a digit, a word in capitals that begins with ASIA would match.
  ["an AWS access key", String.raw`(?:AKIA|ASIA(?=[A-Z]{0,15}\d))[A-Z0-9]{16}(?![A-Za-z0-9])`],
  ["an Azure storage key", String.raw`(?<=AccountKey=)[A-Za-z0-9+/]{86}==`],
  ["a Slack token", String.raw`(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{20,255}`],
  ["a Slack webhook", String.raw`hooks\.slack\.com/services/T\w{6,20}/B\w{6,20}/\w{20,60}`],
  ["a Stripe key", String.raw`[sr]k_live_[A-Za-z0-9]{20,255}`],
  ["a Google API key", String.raw`AIza[\w-]{35}`],
  [
    "a model provider's API key",
    String.raw`sk-(?:ant|proj|svcacct|admin|or)-(?![a-z-]{32})[\w-]{32,255}|sk-[A-Za-z0-9]{40,255}|hf_[A-Za-z0-9]{34,255}|(?:gsk_|xai-)[A-Za-z0-9]{48,255}`,
  ],
  ["an npm token", String.raw`npm_[A-Za-z0-9]{36,255}`],
  ["a PyPI token", String.raw`pypi-AgE[\w-]{50,500}`],
  ["a Google OAuth secret", String.raw`GOCSPX-[\w-]{28}`],
  ["a SendGrid key", String.raw`SG\.[\w-]{22}\.[\w-]{43}`],
  [
    "a private key",
    String.raw`(?:BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?|begin [a-z ]{0,20}private key)-----(?:[\w+/=\s\\]|[:,.(](?! ?-)|-(?!-)){40,8000}`,
  ],
  [
    "a password in a URL",
    // A pointer writes `/` as `~1`, and a resolved path keeps one slash. Digits before a query or a list are a port.
    String.raw`(?<=:(?://?|~1~1)[^\s/:@"'?#[]{0,64}:)(?!\d{1,5}[?#,;])[^\s/@"']{6,200}(?=@[\w[])`,
  ],
];

/** A credential starts a word, or follows an escape such as `\n`, `%20` or a pointer's `~1`. */
const START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2}|~[01])`;
const SECRET = new RegExp(`${START}(?:${SHAPES.map(([, pattern]) => `(${pattern})`).join("|")})`, "g");
/** Far quicker than the full pattern, and true of every text that it matches. */
export const MAY_HOLD_SECRET =
  /gh[pousr]_|github_pat_|glpat-|A[KS]IA|AccountKey=|xox.-|xapp-|hooks\.slack|k_live_|AIza|sk[-_]|xai-|hf_|npm_|pypi-|GOCSPX|SG\.|(?:KEY|BLOCK|key)-----|:(?:\/\/?|~1~1)[^\s/:]{0,64}:[^\s/]{6,200}@/;
const STAND_IN =
  /example|placeholder|redacted|changeme|your[_-]|(.)\1{7}|^(?:my|your|[a-z_-]{1,20}[_-])?(?:pass(?:word|wd)?|secret|token|api[_-]?key)$|^[*x.]+$|^[$<{[]|^%(?![\da-f]{2})|^%\w+%$/i;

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

/** An escape of JSON or YAML that may stand inside a credential, or a line break that YAML joins. */
const ESCAPE = /\\(?:(?:u00|x|U000000)([2-7][\da-fA-F])|(\/)|\r?\n[ \t]*)/g;

/** A file's text with those escapes read, and for each of its characters the offset that it came from. */
function unescaped(source: string): { text: string; offsets: Uint32Array } {
  const offsets = new Uint32Array(source.length + 1);
  let [read, length] = [0, 0];
  const keepUpTo = (end: number): void => {
    while (read < end) offsets[length++] = read++;
  };
  const text = source.replace(ESCAPE, (escape, hex: string | undefined, slash: string | undefined, index: number) => {
    const meant = hex ? String.fromCharCode(parseInt(hex, 16)) : (slash ?? "");
    keepUpTo(index + meant.length);
    read = index + escape.length;
    return meant;
  });
  keepUpTo(source.length + 1);
  return { text, offsets };
}

/** Masks the credentials in a file, however they are escaped, and keeps every line and column where it was. */
export function maskSecrets(source: string): string {
  if (!source.includes("\\") && !MAY_HOLD_SECRET.test(source)) return source;
  const { text, offsets } = unescaped(source);
  let [masked, done] = ["", 0];
  for (const { index, 0: secret } of text.matchAll(SECRET)) {
    const [start = 0, end = 0] = [offsets[index], offsets[index + secret.length]];
    masked += source.slice(done, start) + source.slice(start, end).replace(/\S/g, "*");
    done = end;
  }
  return masked + source.slice(done);
}

export const redact = (text: string): string =>
  MAY_HOLD_SECRET.test(text) ? text.replace(SECRET, "[redacted]") : text;

/** A copy with no credential in any key or string. */
export function redacted<T>(value: T): T {
  if (typeof value === "string") return redact(value) as T;
  if (Array.isArray(value)) return value.map(redacted) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => (child === undefined ? [] : [[redact(key), redacted(child)]])),
  ) as T;
}
