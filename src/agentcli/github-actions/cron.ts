const FIELDS = [
  { name: "minute", first: 0, last: 59, words: "" },
  { name: "hour", first: 0, last: 23, words: "" },
  { name: "day", first: 1, last: 31, words: "" },
  { name: "month", first: 1, last: 12, words: "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC" },
  { name: "weekday", first: 0, last: 6, words: "SUN MON TUE WED THU FRI SAT" },
];
const TERM = /^(?:\*|(\d{1,2}|[a-z]{3})(?:-(\d{1,2}|[a-z]{3}))?)(?:\/([1-9]\d?))?$/i;
const SHORTEST_GAP_MINUTES = 5;

export const cronFields = (cron: string): string[] => cron.trim().split(/\s+/);

/** The values that one field selects; undefined if GitHub would not read it. */
function valuesOf(text: string, { first, last, words }: (typeof FIELDS)[number]): Set<number> | undefined {
  const numberOf = (word: string) =>
    /^\d/.test(word) ? Number(word) : words.split(" ").indexOf(word.toUpperCase()) + first;
  const values = new Set<number>();
  for (const term of text.split(",")) {
    const [whole, from, to, step] = TERM.exec(term) ?? [];
    const start = from === undefined ? first : numberOf(from);
    const end = to !== undefined ? numberOf(to) : from === undefined || step ? last : start;
    if (whole === undefined || start < first || end > last || start > end) return undefined;
    for (let value = start; value <= end; value += Number(step ?? 1)) values.add(value);
  }
  return values;
}

/** Why GitHub could not keep this schedule, as the rest of a sentence. */
export function cronFlaw(cron: string): string | undefined {
  const texts = cronFields(cron);
  if (texts.length !== FIELDS.length) return "does not have five fields";
  const fields = FIELDS.map((field, index) => valuesOf(texts[index] ?? "", field));
  const unread = FIELDS[fields.indexOf(undefined)];
  if (unread) return `has a ${unread.name} that is not in POSIX form, from ${unread.first} to ${unread.last}`;
  const [minutes = [], hours = []] = fields.map((values) => [...(values ?? [])].sort((a, b) => a - b));
  const times = hours.flatMap((hour) => minutes.map((minute) => hour * 60 + minute));
  const tooClose = times.some((time, i) => (times[i + 1] ?? (times[0] ?? 0) + 24 * 60) - time < SHORTEST_GAP_MINUTES);
  return tooClose ? `has runs less than ${SHORTEST_GAP_MINUTES} minutes apart` : undefined;
}

/** An IANA name such as `Europe/Paris`. `Intl` also takes offsets, abbreviations and any letter case; GitHub may not. */
export function isTimeZone(name: string): boolean {
  if (!/^[A-Z]\w*(?:\/[A-Z][\w+-]*){1,2}$/.test(name)) return name === "UTC";
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    return timeZone === name || timeZone.toLowerCase() !== name.toLowerCase();
  } catch {
    return false;
  }
}
