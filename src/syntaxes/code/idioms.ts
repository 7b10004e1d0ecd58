import type { Span } from "../../model/syntax.js";
import {
  assign,
  childrenOf,
  codeIn,
  lastName,
  libraryName,
  listOf,
  literal,
  onlyIf,
  stringIn,
  words,
  type Code,
  type CodeOf,
  type Item,
} from "./tree.js";

// The functions and methods of both languages that only rearrange values, each as the plainer code that it stands for.

/** `given` are the arguments. A method gets its object as the first. */
type Idiom = (given: Code[], at: Span, items: Item[]) => Code | undefined;

const each = (of: Code, part?: "key" | "pair"): Code => ({ type: "each", of, part, at: of.at });
const single = (value: Code): Code => listOf([{ value }], value.at);
const callOf = (callee: Code, ...values: Code[]): Code => ({
  type: "call",
  callee,
  items: values.map((value) => ({ value })),
  at: callee.at,
});
const itemAt = (object: Code, key: Code): Code => ({ type: "member", object, key, at: object.at });

const joined: Idiom = (parts, at) => ({ type: "sum", parts, at });
const copied: Idiom = (given, at) => ({ type: "sum", parts: given.slice(0, 1), at });
const same: Idiom = ([first]) => first;
const parts =
  (part?: "key" | "pair"): Idiom =>
  ([whole]) =>
    whole && single(each(whole, part));
const mapped: Idiom = ([list, callback]) => list && callback && single(callOf(callback, each(list)));
const narrowed: Idiom = ([list, ...by], at) =>
  list && onlyIf({ type: "other", parts: by, at }, { type: "sum", parts: [list], at });
/** A slice picks by place, so the order of the list is a part of its condition. */
const sliced: Idiom = (given, at, items) =>
  given.length === 1 ? copied(given, at, items) : narrowed([given[0] as Code, ...given], at, items);
const reversed =
  (idiom: Idiom): Idiom =>
  (given, at, items) =>
    idiom(given.toReversed(), at, items);
const lookedUp: Idiom = ([whole, key, right], at) =>
  whole &&
  key &&
  (right ? { type: "either", left: itemAt(whole, key), right, isDefault: true, at } : itemAt(whole, key));
const loaded =
  (isData?: boolean): Idiom =>
  ([source], at) =>
    source && { type: "load", source, isData, at };

const called: Idiom = ([callee]) => callee && callOf(callee);
/** A search by a key that is known only at run time may give any item. One for a written name gives no other. */
const found: Idiom = (given, at, items) =>
  given[1]?.type === "function" && ![...codeIn([given[1]])].some(isComparisonWithText)
    ? each(narrowed(given, at, items) as Code)
    : undefined;
const isComparisonWithText = (code: Code): boolean => code.type === "other" && childrenOf(code).some(stringIn);
const zipped: Idiom = (lists, at) =>
  single(
    listOf(
      lists.map((list) => ({ value: each(list) })),
      at,
    ),
  );
/** Only a fold that starts from a list or an object gathers items. */
const folded: Idiom = ([list, callback, start], at) =>
  list && callback && (start?.type === "list" || start?.type === "dict")
    ? { type: "sum", parts: [start, callOf(callback, start, each(list))], at }
    : undefined;

const heldUnder =
  (...keys: string[]): Idiom =>
  ([value], at) =>
    value && { type: "dict", items: keys.map((key) => ({ key: literal(key, at), value })), at };

const FUNCTIONS: [names: string, idiom: Idiom][] = [
  [
    "list tuple set frozenset sorted reversed Set Array.from copy.copy copy.deepcopy structuredClone dict.fromkeys",
    copied,
  ],
  ["itertools.chain Object.assign", joined],
  ["sum itertools.chain.from_iterable", ([lists], at) => lists && { type: "sum", parts: [each(lists)], at }],
  [
    "Object.freeze Promise.resolve Promise.all asyncio.run asyncio.wait_for asyncio.create_task asyncio.ensure_future vars types.MappingProxyType",
    same,
  ],
  ["langsmith/experimental/vercel.wrapAISDK braintrust.wrapAISDK", same],
  [
    "agents.mcp.MCPServerManager @openai/agents.connectMcpServers",
    heldUnder("active_servers", "all_servers", "active"),
  ],
  ["react.cache react.useCallback next/cache.unstable_cache lodash.memoize", same],
  ["react.useMemo fastapi.Depends", called],
  ["typing.cast", ([, value]) => value],
  [
    "asyncio.gather",
    (_, at, items) =>
      listOf(
        items.filter(({ key }) => !key),
        at,
      ),
  ],
  [
    "dict",
    (_, at, items) => ({
      type: "dict",
      items: items.map((item) => (item.key ? item : { ...item, spread: "dict" })),
      at,
    }),
  ],
  ["Map Object.fromEntries", ([pairs], at) => (pairs ? single(itemAt(each(pairs), literal(1, at))) : listOf([], at))],
  ["Object.values", parts()],
  ["Object.keys", parts("key")],
  ["Object.entries inspect.getmembers", parts("pair")],
  ["map", reversed(mapped)],
  ["filter", reversed(narrowed)],
  ["lodash.omit lodash.pick lodash/omit lodash/pick lodash-es.omit lodash-es.pick", narrowed],
  ["zip", zipped],
  ["enumerate", ([list], at, items) => list && zipped([single(words("index", at)), list], at, items)],
  ["next", ([list, right], at) => list && (right ? { type: "either", left: each(list), right, at } : each(list))],
  ["globals", (_, at) => ({ type: "module", at })],
  ["getattr", lookedUp],
  ["importlib.import_module import require", loaded()],
  [
    "json.load json.loads JSON.parse yaml.safe_load yaml.load yaml.parse js-yaml.load tomllib.load tomllib.loads",
    loaded(true),
  ],
  [
    "pydantic.Field dataclasses.field",
    (_, at, items) => {
      const { key, value } = items.find((item) => /^default/.test(stringIn(item.key) ?? "default")) ?? {};
      return value && stringIn(key) === "default_factory" ? { type: "call", callee: value, items: [], at } : value;
    },
  ],
];

const METHODS: [names: string, idiom: Idiom][] = [
  ["concat union", joined],
  ["copy flat toSorted toReversed", copied],
  ["bind sort reverse", same],
  ["values", parts()],
  ["keys", parts("key")],
  ["items entries", parts("pair")],
  ["map flatMap", mapped],
  ["filter difference intersection", narrowed],
  ["then", ([value, callback]) => value && callback && callOf(callback, value)],
  ["slice", sliced],
  ["find findLast", found],
  ["reduce", folded],
  [
    "model_validate",
    ([model, value], at) => model && value && { type: "call", callee: model, items: [{ value, spread: "dict" }], at },
  ],
  ["pop", (given, at, items) => (stringIn(given[1]) === undefined ? undefined : lookedUp(given, at, items))],
  ["parse", ([schema, value]) => (/schema$/i.test((schema && lastName(schema)) ?? "") ? value : undefined)],
  ["get setdefault", lookedUp],
];

const indexed = (table: [string, Idiom][]) =>
  new Map(table.flatMap(([names, idiom]) => names.split(" ").map((name) => [name, idiom] as const)));
const [functions, methods] = [indexed(FUNCTIONS), indexed(METHODS)];

export const isFunctionIdiom = ({ callee }: CodeOf<"call">): boolean => functions.has(libraryName(callee) ?? "");

/** The value of a call, if it is one of the idioms. */
export function meaningOf({ callee, items, at }: CodeOf<"call">): Code | undefined {
  const given = items.filter(({ key }) => !key).map(({ value }) => value);
  const idiom = functions.get(libraryName(callee) ?? "");
  // A team's own container, as in `ToolCollection(Search(), Shell())`, stands for what it is given.
  if (given.length > 0 && /^Tool(?:Collection|Registry|List|[bB]ox)$/.test(lastName(callee) ?? ""))
    return listOf(
      items.filter(({ key }) => !key),
      at,
    );
  if (idiom || callee.type !== "member") return idiom?.(given, at, items);
  return methods.get(stringIn(callee.key) ?? "")?.([callee.object, ...given], at, items);
}

/** The calls that call a function with the arguments after it, each with the place of that function. */
const CALLS_LATER = new Map(
  Object.entries({ partial: 0, to_thread: 0, run_in_threadpool: 0, submit: 0, add_task: 0, run_in_executor: 1 }),
);

/** What a call does besides, as an assignment, an extension or a call of its callback. */
export function effectOf({ callee, items, at }: CodeOf<"call">): Code | undefined {
  const [first, second, third] = items.map(({ value }) => value);
  const name = libraryName(callee);
  if (!first) return undefined;
  if (name === "setattr" && second && third) return assign(itemAt(first, second), third);
  if (name === "Object.assign")
    return {
      type: "extend",
      target: first,
      value: { type: "sum", parts: items.slice(1).map(({ value }) => value), at },
      at,
    };
  const place = CALLS_LATER.get(lastName(callee) ?? "");
  const later = place === undefined ? undefined : items[place]?.value;
  if (later && !/^[A-Z]/.test(lastName(later) ?? "A"))
    return { type: "call", callee: later, items: items.slice((place ?? 0) + 1), at };
  if (callee.type !== "member") return undefined;
  const method = stringIn(callee.key);
  if ((method === "set" || method === "setdefault") && second) return assign(itemAt(callee.object, first), second);
  if (method === "then") return callOf(first, callee.object);
  return method === "forEach" || method === "map" ? callOf(first, each(callee.object)) : undefined;
}
