import { sample } from "../../src/formats/treeship/sample.js";
import { audit } from "../../src/index.js";
import { patched } from "../support/cards.js";
import { judge, memoryRepository, NOW } from "../support/judge.js";

export const AGENT = sample.path;

/** The sample Treeship card, with these tools. */
export const holding = (...tools) => patched(sample.data, { "/capabilities/tools": tools });

/** The severities of one rule's findings. */
export const severitiesOf = ({ findings }, id) =>
  findings.filter(({ rule }) => rule === id).map(({ severity }) => severity);

/** Judges a branch that gives the sample agent more tools. */
export const gaining = (files, tools, options = {}) =>
  judge({
    ...options,
    base: { [AGENT]: holding("file.read"), ...files },
    head: { [AGENT]: holding("file.read", ...tools), ...options.head },
  });

/** Audits the last of these commits. */
export const auditOf = ([base, ...head], options = {}) =>
  audit({ repository: memoryRepository({ base, head }), head: "branch", now: NOW, ...options });

/** Other repositories, as their files by `owner/name/path@ref`. */
export const parentsWith = (files, imposed?) => ({
  imposed,
  read({ repository, path, ref }) {
    const text = files[`${repository}/${path}@${ref}`];
    return Promise.resolve(
      text === undefined ? { absent: true, reason: "It is not there.", help: "Add it." } : Buffer.from(text),
    );
  },
});
