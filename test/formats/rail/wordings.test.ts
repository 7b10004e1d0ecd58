import { describe, expect, test } from "vitest";
import { findings, L3, L4, wordings } from "./support.js";

// The wordings and their labels are model-written.
const FIELDS = [
  ["approvers", (text) => ({ ...L3, "/gate": `${text} On timeout it is dropped.` })],
  ["timeouts", (text) => ({ ...L3, "/gate": `The shift lead approves. ${text}` })],
  ["gates", (text) => ({ ...L3, "/gate": text })],
  ["limits", (text) => ({ ...L4, "/limits": text })],
  ["execute", (text) => ({ ...L3, "/tool_scope/execute": text })],
  ["execute-at-l2", (text) => ({ "/tool_scope/execute": text })],
  ["owners", (text) => ({ "/owner": text })],
  ["kill-switches", (text) => ({ "/kill_switch": text })],
  ["ledgers", (text) => ({ ...L3, "/ledger": text })],
  ["placeholders", (text) => ({ "/evaluation": text })],
];

describe.each(FIELDS)("%s", (name, patchOf) => {
  for (const { text, expected } of wordings(name)) test(text, () => expect(findings(patchOf(text))).toEqual(expected));
});

test("the known misreadings stay few, and none is an error", () => {
  const all = FIELDS.flatMap(([name]) => wordings(name));
  const [sound, unsound] = [all.filter(({ isSound }) => isSound), all.filter(({ isSound }) => !isSound)];
  expect(sound.filter(({ expected }) => expected.join().includes("error"))).toEqual([]);
  expect(sound.filter(({ expected }) => expected.length > 0).length / sound.length).toBeLessThan(0.2);
  expect(unsound.filter(({ expected }) => expected.length === 0).length / unsound.length).toBeLessThan(0.1);
});
