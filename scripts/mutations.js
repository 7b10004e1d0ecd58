// Small edits of a valid card, made from the words and numbers that its schemas use.

const isContainer = (value) => typeof value === "object" && value !== null;

/** Every value of a document, with the keys that lead to it. */
export function* placesIn(value, path = []) {
  yield { path, value };
  if (isContainer(value)) for (const [key, child] of Object.entries(value)) yield* placesIn(child, [...path, key]);
}

/** A copy with one value set, or removed when it is undefined. */
export function edited(root, [key, ...rest], value) {
  if (key === undefined) return value;
  if (!isContainer(root)) return root;
  const child = edited(root[key], rest, value);
  if (Array.isArray(root)) return root.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]));
  const copy = { ...root, [key]: child };
  if (child === undefined) delete copy[key];
  return copy;
}

const ANY_TYPE = [null, true, 0, -1, 1.5, "", " ", "word", [], ["word"], [1], [{}], {}, { word: "word" }, { word: 1 }];
const NEAR_PATTERNS = [
  ...[
    "Two Words",
    "a-b",
    "a_b",
    "a.b",
    "a[0].b",
    "-a",
    "1",
    "1.2",
    "1.2.3",
    "1.2.3-rc.1",
    "v1.2",
    "https://example.com",
  ],
  ...["L4", "L5", "L2 to L3", "L1, L4 pause", "L4 on routing only", "x-cap.a.v1", "cap.a", "mhs.a.b"],
  ...[
    "text/x-new",
    "text/a+json",
    "text/a+xml",
    "image/a+json",
    "image/a+xml",
    "audio/x-new",
    "font/ttf",
    "Text/Plain",
  ],
  ...["json", "xml", "zip", "gzip", "cbor"].map((suffix) => `application/a+${suffix}`),
  ...["text/plain; charset=utf-8", "application/x-new", "application/*", "*/*"],
];

function vocabularyOf(schemas) {
  const [keys, values] = [new Set(["unknown", "x_own", "Bad key"]), new Set(NEAR_PATTERNS)];
  const sizes = new Set();
  for (const { path, value } of schemas.flatMap((schema) => [...placesIn(schema)])) {
    const [keyword, parent] = [path.at(-1), path.at(-2)];
    if (parent === "properties") keys.add(keyword);
    if ((keyword === "const" || parent === "enum") && !isContainer(value)) values.add(value);
    if (typeof value !== "number") continue;
    for (const number of [value - 1, value, value + 1].filter((each) => each >= 0)) {
      values.add(number);
      if (keyword.endsWith("Length")) values.add("a".repeat(number));
      if (keyword.endsWith("Items")) sizes.add(number);
    }
  }
  return { keys: [...keys], values: [...values], sizes: [...sizes] };
}

function* singleEdits(card, { keys, values, sizes }) {
  const places = [...placesIn(card)];
  const elsewhere = new Map(places.map(({ path, value }) => [path.at(-1), value]));
  for (const { path, value } of places) {
    if (path.length > 0)
      for (const other of [undefined, ...ANY_TYPE, ...values.filter((each) => typeof each === typeof value)])
        yield { path, value: other };
    if (Array.isArray(value)) for (const size of [2, ...sizes]) yield { path, value: Array(size).fill(value[0] ?? 1) };
    else if (isContainer(value))
      for (const key of keys.filter((each) => !Object.hasOwn(value, each)))
        for (const other of [elsewhere.get(key) ?? "word", 1, {}]) yield { path: [...path, key], value: other };
  }
}

/** Lists of edits: every single one, then `combined` seeded sets of two or three within one part of the card. */
export function* mutationsOf(card, schemas, { seed, combined }) {
  const singles = [...singleEdits(card, vocabularyOf(schemas))];
  for (const edit of singles) yield [edit];

  let state = seed;
  const pick = (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
  const parts = new Map();
  for (const edit of singles) {
    const parent = JSON.stringify(edit.path.slice(0, -1));
    if (!parts.has(parent)) parts.set(parent, { removals: [], all: [] });
    parts.get(parent).all.push(edit);
    if (edit.value === undefined) parts.get(parent).removals.push(edit);
  }
  // A removal is what most often makes a broken card valid again, under another condition of the schema.
  const withRemovals = [...parts.values()].filter(({ removals }) => removals.length > 0);
  for (let count = 0; count < combined; count++) {
    const { removals, all } = pick(withRemovals);
    yield [pick(all), pick(removals), ...pick([[], [pick(removals)], [pick(all)]])];
  }
}
