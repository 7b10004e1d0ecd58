import { isServer } from "../../kit/code/tool-shapes.js";
import { hiddenItem, type Item } from "../../kit/code/items.js";
import { groupBy } from "../../model/collections.js";
import type { JsonObject } from "../../model/json.js";
import { printOf, printsOf, wordsOf } from "../../syntaxes/code/describe.js";
import { choicesAt, type Site } from "../../syntaxes/code/facts.js";
import type { Places } from "../../syntaxes/code/places.js";
import { settled, textOf } from "../../syntaxes/code/resolve.js";
import type { Module } from "../../syntaxes/code/terms.js";
import { lastName, stringIn } from "../../syntaxes/code/tree.js";
import { MOUNTS, REGISTERS, REMOVES } from "./signs.js";

/** The calls that a pattern matches. It is tried on a text such as `registerAdmin(server)`, with only the first argument. */
function callsLike(pattern: RegExp, { facts }: Module): Site[] {
  return [...facts.sites.values()].filter(({ code, calls }) => {
    const first = code.type === "call" ? code.items[0]?.value : undefined;
    return calls !== undefined && pattern.exec(`${calls}(${first?.type === "name" ? first.name : ""})`)?.index === 0;
  });
}

/** The tools that a file takes off a server again, as with `mcp.remove_tool("pay")`. */
export const removalsIn = (module: Module): Item[] =>
  callsLike(REMOVES, module).flatMap((site) => {
    const [first] = site.code.type === "call" ? site.code.items : [];
    const term = first && module.frame.termAt(first.value, site);
    const name = textOf(term);
    return term && name !== undefined ? { list: "guards", name, term } : [];
  });

/** The servers that a file mounts on its own, and the APIs from which it generates tools that cannot be read. */
export const mountsIn = (module: Module): Item[] =>
  callsLike(MOUNTS, module).flatMap((site): Item | [] => {
    const { code, calls } = site;
    const term = module.frame.termAt(code, choicesAt(site));
    if (calls !== "mount" && calls !== "import_server") return { ...hiddenItem("servers", term), name: calls ?? "" };
    if (code.type !== "call" || code.callee.type !== "member") return [];
    // A web application has a `mount` too.
    const host = settled(term.frame.term(code.callee.object))?.code;
    const isMcp = host?.type === "call" ? /MCP/i.test(lastName(host) ?? "") : isServer(code.callee.object);
    const [server, ...rest] = code.items.filter(({ value }) => value.type !== "literal");
    if (!isMcp || !server) return [];
    const made = settled(term.frame.term(server.value))?.code;
    const title = made?.type === "call" && lastName(made) === "FastMCP" ? stringIn(made.items[0]?.value) : undefined;
    const given = rest.map(({ value }) => term.frame.term(value));
    return { list: "servers", name: title ?? wordsOf(server.value), term, definition: printOf(...given) };
  });

/** For each function such as `registerAdmin(server)` that the file calls, the conditions that all of its calls stand under. */
export function registrationsIn(module: Module, places: Places): JsonObject {
  const byName = [...groupBy(callsLike(REGISTERS, module), ({ calls = "" }) => calls)];
  return Object.fromEntries(
    byName.map(([name, sites]) => {
      const terms = sites.map((site) => module.frame.termAt(site.code, choicesAt(site)));
      places.set(`/registrations/${name}`, terms[0]);
      const conditions = terms.map(({ when }) => printsOf(when));
      return [name, conditions.reduce((all, some) => all.filter((print) => some.includes(print)))];
    }),
  );
}
