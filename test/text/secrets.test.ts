import { describe, expect, test } from "vitest";
import { pointerTo } from "../../src/model/json.js";
import { maskSecrets, redact, secretIn } from "../../src/text/secrets.js";
import { quote } from "../../src/text/words.js";
import { judgeAndRender, SAMPLES, textPointers } from "../cards/samples.js";
import { contentOf, patched, rail, RAIL } from "../support/cards.js";
import { rulesOf, validateFiles } from "../support/judge.js";

// Every credential here is made up, and is put together at run time so that no scanner flags this file.
const noise = (length, alphabet = "q7Zk2Vw9Xj4R") => alphabet.repeat(length).slice(0, length);
const join = (...parts) => parts.join("");
const TOKEN = join("ghp", "_", noise(36));
const url = (user, password) => join("postgres://", user, ":", password, "@db.example.com/main");
const pem = (body) => join("-----BEGIN RSA ", "PRIVATE KEY-----\n", body, "\n-----END RSA PRIVATE KEY-----");
const LEAK = /q7Zk2Vw9|Vw9Xj4R/i;

test.each([
  ["GitHub", TOKEN],
  ["GitHub", join("github_pat", "_", noise(82))],
  ["GitLab", join("glpat", "-", noise(20))],
  ["AWS", join("AK", "IA", noise(16, "Q7ZK2VW"))],
  ["AWS", join("AS", "IA", noise(16, "Q7ZK2VW"))],
  ["Azure", join("Account", "Key=", noise(86), "==")],
  ["Slack token", join("xox", "b-1234-", noise(24))],
  ["Slack webhook", join("https://hooks.slack", ".com/services/T0123456/B0123456/", noise(24))],
  ["Stripe", join("sk_", "live_", noise(24))],
  ["Google API", join("AI", "za", noise(35))],
  ["Google OAuth", join("GOC", "SPX-", noise(28))],
  ["model provider", join("sk-", "ant-api03-", noise(90))],
  ["model provider", join("sk", "-", noise(48))],
  ["model provider", join("hf", "_", noise(34))],
  ["model provider", join("gsk", "_", noise(52))],
  ["npm", join("npm", "_", noise(36))],
  ["PyPI", join("pypi", "-AgE", noise(80))],
  ["SendGrid", join("SG", ".", noise(22), ".", noise(43))],
  ["private key", pem(`${noise(64)}\n${noise(64)}`)],
  ["password", url("agent", noise(12))],
  ["password", url("", noise(12))],
  ["password", url("agent", `%40${noise(12)}`)],
])("%s credential %# is found and removed", (kind, secret) => {
  for (const text of [secret, `Use ${secret}.`, `a\\n${secret}`, `a%20${secret}`]) {
    expect(secretIn(text)).toContain(kind);
    for (const shown of [redact(text), maskSecrets(text), quote(text, 30)]) expect(shown).not.toMatch(LEAK);
  }
});

test.each([
  "Tokens start with ghp_ or github_pat_.",
  join("ghp", "_", "x".repeat(36)),
  join("AK", "IAIOSFODNN7", "EXAMPLE"),
  "ASIAPACIFICOPERATION",
  "risk-admin-console-for-the-2026-finance-operations-team",
  "sk-admin-console-for-the-finance-operations-team",
  pem("..."),
  `-----BEGIN PUBLIC KEY-----\n${noise(64)}`,
  `sha256:${noise(64, "0a1b2c")}`,
  ...["password", "DB_PASSWORD", "mypassword", "${PASSWORD}", "<password>", "%DB_PASS%", "******", "xxxxxx"].map(
    (word) => url("agent", word),
  ),
  "https://example.com:8443?contact=ops@example.com",
  "https://example.com?to=mailto:operations@example.com",
  "https://example.com:8443/users/@operations",
  "ssh://git@example.com:2222/repo",
])("%j is no credential", (text) => expect(secretIn(text)).toBeUndefined());

test("masking keeps every line and column", () => {
  expect(maskSecrets(`a: "\\u0041 ${TOKEN}" b\nc`)).toBe(`a: "\\u0041 ${"*".repeat(40)}" b\nc`);
});

test("the rule finds a credential in a key, and behind an escape", async () => {
  const text = contentOf("a.json", rail({ "/x_keys": { [TOKEN]: 1 }, "/x_note": TOKEN })).replaceAll(
    "ghp",
    "\\u0067hp",
  );
  expect(rulesOf(await validateFiles({ "a.json": text }))).toEqual(["error card/secret", "error card/secret"]);
});

describe("no report repeats a credential", () => {
  async function expectNoLeak(branch, where = "") {
    const { report, outputs } = await judgeAndRender(branch);
    for (const [format, output] of Object.entries(outputs)) expect(output, `${format} ${where}`).not.toMatch(LEAK);
    return report;
  }

  describe.each([
    ["a token", TOKEN],
    ["a password", url("agent", noise(12))],
    ["a private key", pem(`${noise(64)}\n${noise(64)}`)],
  ])("%s", (_name, secret) => {
    test.each(SAMPLES)(
      "in any text or key of a $name card, added, edited or removed",
      async ({ data, files, yaml: { path } }) => {
        for (const pointer of textPointers(data)) {
          const parent = pointer.replace(/(?:\/\d+)+$|\/[^/]*$/, "");
          const inText = patched(data, { [pointer]: secret });
          const inKey = patched(data, { [pointerTo(parent, secret)]: "text" });
          for (const [before, after] of [
            [null, inText],
            [data, inText],
            [inText, data],
            [data, inKey],
          ])
            await expectNoLeak({ base: { ...files, [path]: before }, head: { [path]: after } }, pointer);
        }
      },
    );
  });

  test.each([
    ["after an escaped line break", `"a\\n${TOKEN}"`],
    ["with an escaped letter", `"\\x67${TOKEN.slice(1)}"`],
    ["with escaped slashes", `"${url("agent", noise(12)).replaceAll("/", "\\/")}"`],
    ["joined over two lines", `"ghp_\\\n  ${noise(36)}"`],
    ["in an unclosed string", `"${TOKEN}`],
  ])("in the frame of the next line's fault, %s", async (_name, value) => {
    const text = `${contentOf(RAIL, rail({ "/risk": undefined }))}x_note: ${value}\nrisk: severe\n`;
    expect((await expectNoLeak({ head: { [RAIL]: text } })).verdict).toBe("fail");
  });
});
