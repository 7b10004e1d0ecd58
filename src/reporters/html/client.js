// Runs in the inventory page. Every string from a report becomes a text node, never markup.
const find = (selector) => document.querySelector(selector);
const { cards, loose, approvals, skipped } = JSON.parse(find("#inventory").textContent);
const form = find("#filters");
const merged = new Set([...cards, ...loose, ...(approvals ?? [])].map(({ repository }) => repository)).size > 1;

const PAGE = 100;
const SEVERITIES = ["error", "warning", "notice"];
const LEVELS = { L0: "off", L1: "read", L2: "propose", L3: "execute", L4: "act alone" };
const RISKS = ["low", "medium", "high"];

// Drawing

function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes))
    if (typeof value === "function") element.addEventListener(key, value);
    else element.setAttribute(key, value);
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

const number = (count) => count.toLocaleString("en-US");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const dash = () => el("span.muted", {}, "–");
const day = (time) => el("time", { title: time }, time.slice(0, 10));
const commitOf = (id) => el("code", { title: id }, id.slice(0, 7));
const placeOf = ({ repository, path }) => (repository && merged ? `${repository}: ${path}` : path);
/** Messages quote a card between backticks. */
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));

/** Draws a long list a page at a time, with a button at the end of its section for the next. */
function paged(list, items, draw) {
  const section = list.closest("section");
  const more = el("button.more", { type: "button", click: () => addPage()?.focus() });
  let shown = 0;
  function addPage() {
    const rows = items.slice(shown, (shown += PAGE)).map(draw);
    list.append(...rows);
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    const first = rows[0]?.querySelector("button") ?? rows[0];
    if (first && first === rows[0]) first.tabIndex = -1;
    return first;
  }
  section.querySelector(":scope > .more")?.remove();
  section.append(more);
  list.replaceChildren();
  addPage();
  section.hidden = false;
}

const findingItem = (finding) =>
  el(
    "li",
    {},
    el(`span.badge.${finding.severity}`, {}, finding.severity),
    el(
      "div",
      {},
      el("p", {}, prose(finding.message)),
      el("p.muted", {}, prose(finding.help)),
      el(
        "p.place",
        {},
        `${finding.rule} · ${placeOf(finding)}:${finding.line}`,
        finding.commit && [" · ", commitOf(finding.commit)],
      ),
    ),
  );

const changeItem = ({ message, authority }) =>
  el(authority === "widens" || authority === "unknown" ? "li.gain" : "li", {}, prose(message));

const eventItem = ({ commit, date, status, version, gains }) =>
  el(
    gains.length > 0 ? "li.gained" : "li",
    {},
    el("strong", {}, version ?? "No version"),
    el("span.muted", {}, ` ${status} `, day(date), " "),
    commitOf(commit),
    gains.map((gain) => el("p.gain", {}, prose(gain))),
  );

function detailsOf({ grants = [], findings, changes, history = [] }) {
  const part = (title, name, items, draw) => {
    if (items.length === 0) return undefined;
    const list = el(name);
    const section = el("section", {}, el("h3", {}, title), list);
    paged(list, items, draw);
    return section;
  };
  const parts = [
    part("What it may do", "ul.plain", grants, (grant) => el("li", {}, prose(grant))),
    part("Changes", "ul.plain", changes, changeItem),
    part("Findings", "ul.findings", findings, findingItem),
    part("History", "ol.history", history.toReversed(), eventItem),
  ].filter(Boolean);
  return el("div.details", {}, parts.length > 0 ? parts : el("p.muted", {}, "The report holds no more on this card."));
}

function approvalRow(record) {
  const { time, card, change, commit, pullRequest, requester, approvers, state } = record;
  const verdict = {
    satisfied: () => approvers.join(", ") || "Not required",
    missing: () => [el("span.badge.error", {}, "not approved"), ` ${approvers.join(", ")}`],
    "not-checked": () => el("span.muted", {}, "Not checked"),
  }[state]();
  const cells = [
    day(time),
    [card, el("p.place", {}, placeOf(record))],
    prose(change),
    [commitOf(commit), pullRequest !== null && ` #${pullRequest}`],
    requester ?? dash(),
    verdict,
  ];
  return el(
    "tr",
    {},
    cells.map((cell) => el("td", {}, cell)),
  );
}

// The table of cards

for (const card of cards) {
  card.counts = SEVERITIES.map((level) => card.findings.filter(({ severity }) => severity === level).length);
  card.lastGain = card.history?.findLast(({ gains }) => gains.length > 0)?.date;
  card.current = card.version.head ?? card.version.base;
  card.words = [card.id, placeOf(card), card.format, card.owner, card.level, card.risk, card.grants?.join(" ")]
    .concat(card.findings.map(({ rule }) => rule))
    .join(" ")
    .toLowerCase();
}

function findingBadges({ counts }) {
  const badges = SEVERITIES.flatMap((level, i) =>
    counts[i] > 0 ? el(`span.badge.${level}`, {}, plural(counts[i], level)) : [],
  );
  return badges.length > 0 ? badges : el("span.clean", {}, "none");
}

/** `key` orders a column, and `falling` puts the worst or the latest first. A column that no card fills is left out. */
const COLUMNS = [
  { name: "Card", key: (card) => card.id },
  { name: "Format", key: (card) => card.format },
  { name: "Version", key: (card) => card.current },
  { name: "Owner", key: (card) => card.owner },
  { name: "Level", key: (card) => card.reach ?? card.level, draw: (card) => card.level, falling: true },
  {
    name: "Risk",
    // Other scales, such as R0 to R4, are in order as text.
    key: ({ risk }) => risk && `${RISKS.indexOf(risk) + 1} ${risk}`,
    draw: ({ risk }) => risk && el(RISKS.includes(risk) ? `span.risk.${risk}` : "span", {}, risk),
    falling: true,
  },
  {
    name: "May do",
    key: (card) => card.grants?.[0],
    draw: ({ grants }) => grants?.length > 0 && el("div.clamp", {}, prose(grants.join(" · "))),
  },
  {
    name: "Last gain",
    key: (card) => card.lastGain && Date.parse(card.lastGain),
    draw: (card) => card.lastGain && day(card.lastGain),
    falling: true,
  },
  {
    name: "Findings",
    key: (card) => card.counts.reduce((weight, count) => weight * 1e4 + count),
    draw: findingBadges,
    falling: true,
  },
].filter(({ key }) => cards.some((card) => key(card) !== undefined));

function cardRow(card) {
  let details;
  const toggle = () => {
    details ??= el("tr.open", {}, el("td", { colspan: COLUMNS.length }, detailsOf(card)));
    if (details.isConnected) details.remove();
    else row.after(details);
    button.setAttribute("aria-expanded", details.isConnected);
  };
  const button = el("button.name", { type: "button", "aria-expanded": false, click: toggle }, card.id);
  const status = card.status !== "unchanged" && el("span.badge.notice", {}, card.status);
  const row = el(
    "tr.card",
    // A click that ends a selection of text is not meant to open the row.
    { click: ({ target }) => target !== button && getSelection().isCollapsed && toggle() },
    el("th", { scope: "row" }, button, status, el("p.place", {}, placeOf(card))),
    COLUMNS.slice(1).map(({ key, draw = key }) => el("td", {}, draw(card) || dash())),
  );
  return row;
}

// Filtering and sorting. The state lives in the address, so a view can be reloaded or sent on.

const VIEWS = {
  errors: ["With errors", (card) => card.counts[0] > 0],
  warnings: ["With warnings", (card) => card.counts[1] > 0],
  gained: ["Gained authority", (card) => card.lastGain !== undefined],
  unowned: ["No owner named", (card) => !card.owner?.trim()],
  clean: ["No findings", (card) => card.findings.length === 0],
};
const FACETS = {
  repository: (card) => merged && card.repository,
  format: (card) => card.format,
  level: (card) => card.reach ?? card.level,
  risk: (card) => card.risk,
};
const collator = new Intl.Collator("en", { numeric: true });
const fields = [...form.elements].filter(({ name }) => name);
const valueOf = (name) => form.elements[name].value;
let order;

function matchingCards() {
  const words = valueOf("q").toLowerCase().split(/\s+/);
  const tests = Object.entries(FACETS)
    .map(([name, facet]) => [valueOf(name), facet])
    .filter(([wanted]) => wanted)
    .map(
      ([wanted, facet]) =>
        (card) =>
          facet(card) === wanted,
    );
  if (valueOf("show")) tests.push(VIEWS[valueOf("show")][1]);
  return cards.filter((card) => tests.every((test) => test(card)) && words.every((word) => card.words.includes(word)));
}

function sortBy(column, falling) {
  order = { column, falling };
  const keys = new Map(cards.map((card) => [card, column.key(card)]));
  cards.sort((first, second) => {
    const [a, b] = [keys.get(first), keys.get(second)];
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return (typeof a === "number" ? a - b : collator.compare(a, b)) * (falling ? -1 : 1);
  });
  for (const { header } of COLUMNS) header.removeAttribute("aria-sort");
  column.header.setAttribute("aria-sort", falling ? "descending" : "ascending");
}

const shortcuts = new Map();
const isOn = (filter) => Object.entries(filter).every(([name, value]) => valueOf(name) === value);

function refresh() {
  const shown = matchingCards();
  paged(find("#cards > tbody"), shown, cardRow);
  find("#count").textContent =
    shown.length < cards.length ? `${number(shown.length)} of ${number(cards.length)}` : number(cards.length);
  find("#empty").hidden = shown.length > 0;
  find("#empty").textContent = cards.length > 0 ? "No card matches." : "No card was found.";
  for (const [button, filter] of shortcuts) button.setAttribute("aria-pressed", isOn(filter));
}

function applyAndRemember() {
  refresh();
  const state = new URLSearchParams(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  if (order) state.set("sort", `${order.falling ? "-" : ""}${order.column.name}`);
  history.replaceState(null, "", `#${state}`);
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) {
    field.value = state.get(field.name) ?? "";
    if (field.selectedIndex === -1) field.value = "";
  }
  const sort = state.get("sort") ?? "-Findings";
  const column = COLUMNS.find(({ name }) => name === sort.replace(/^-/, ""));
  if (column) sortBy(column, sort.startsWith("-"));
  refresh();
}

/** A button that shows just the cards it counts, and all of them again when pressed twice. */
function shortcut(name, filter, count, attributes, ...children) {
  const click = () => {
    const wasOn = isOn(filter);
    for (const field of fields) field.value = (!wasOn && filter[field.name]) || "";
    applyAndRemember();
  };
  const button = el(name, { type: "button", click, ...attributes }, children);
  button.disabled = count === 0;
  shortcuts.set(button, filter);
  return button;
}

// The page

function drawControls() {
  const offer = (name, options) => {
    const select = form.elements[name];
    select.append(new Option("All", ""));
    for (const [value, label] of options) select.append(new Option(label, value));
    select.parentElement.hidden = options.length === 0;
  };
  const inOrder = (a, b) => RISKS.indexOf(a) - RISKS.indexOf(b) || collator.compare(a, b);
  for (const [name, facet] of Object.entries(FACETS))
    offer(
      name,
      [...new Set(cards.map(facet))]
        .filter(Boolean)
        .sort(inOrder)
        .map((value) => [value, value]),
    );
  offer(
    "show",
    Object.entries(VIEWS).map(([value, [label]]) => [value, label]),
  );

  for (const column of COLUMNS) {
    const click = () => {
      sortBy(column, order?.column === column ? !order.falling : Boolean(column.falling));
      applyAndRemember();
    };
    column.header = el("th", { scope: "col" }, el("button", { type: "button", click }, column.name));
  }
  find("#cards > thead").append(
    el(
      "tr",
      {},
      COLUMNS.map(({ header }) => header),
    ),
  );
}

function drawTiles() {
  const hasHistory = cards.some((card) => card.history);
  for (const show of ["errors", "warnings", hasHistory ? "gained" : "clean", "unowned"]) {
    const [label, test] = VIEWS[show];
    const count = cards.filter(test).length;
    find("#attention").append(
      shortcut(`button.tile.${show}`, { show }, count, {}, el("strong", {}, number(count)), ` ${label}`),
    );
  }
}

function drawGrid() {
  const rails = cards.filter(({ format }) => format === "rail");
  const placed = rails.filter(({ reach, risk }) => reach && RISKS.includes(risk));
  const cell = (risk, level, column) => {
    const count = placed.filter((card) => card.risk === risk && card.reach === level).length;
    const heat = column === 0 ? 0 : Math.floor((RISKS.indexOf(risk) * 1.5 + column) / 2);
    const label = { "aria-label": `${plural(count, "rail")} of ${risk} risk at ${level}` };
    return el("td", {}, shortcut(`button.heat${heat}`, { format: "rail", level, risk }, count, label, number(count)));
  };
  const headers = Object.entries(LEVELS).map(([level, what]) => el("th", { scope: "col" }, level, el("p", {}, what)));
  const rows = RISKS.toReversed().map((risk) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, risk),
      Object.keys(LEVELS).map((level, i) => cell(risk, level, i)),
    ),
  );
  const unplaced = rails.length - placed.length;
  if (unplaced > 0) find("#grid").append(el("caption", {}, `${plural(unplaced, "rail")} with no valid level or risk`));
  find("#grid").append(el("thead", {}, el("tr", {}, el("td"), headers)), el("tbody", {}, rows));
  find("#grid").parentElement.hidden = rails.length === 0;
}

function drawFormats() {
  const counts = new Map();
  for (const { format } of cards) counts.set(format, (counts.get(format) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1] || collator.compare(a[0], b[0]));
  for (const [format, count] of sorted) {
    const bar = el("span.bar");
    bar.style.width = `${(100 * count) / sorted[0][1]}%`;
    find("#formats").append(
      shortcut("button", { format }, count, {}, el("span", {}, format), bar, el("span", {}, number(count))),
    );
  }
}

drawControls();
drawTiles();
drawGrid();
drawFormats();
restore();
find(".overview").hidden = form.hidden = find("#cards").parentElement.hidden = cards.length === 0;
if (loose.length > 0) paged(find("#loose ul"), loose, findingItem);
if (approvals) {
  const unapproved = ({ state }) => state === "missing";
  approvals.sort((a, b) => unapproved(b) - unapproved(a) || Date.parse(b.time) - Date.parse(a.time));
  paged(find("#approvals tbody"), approvals, approvalRow);
  if (approvals.length === 0) find("#approvals .scroll").replaceWith(el("p.muted", {}, "None in the audited period."));
}
if (skipped.length > 0)
  paged(find("#skipped ul"), skipped, ({ rule, reason }) =>
    el("li", {}, el("div", {}, el("p", {}, prose(reason)), el("p.place", {}, rule))),
  );
find("main").hidden = false;

form.addEventListener("input", applyAndRemember);
form.addEventListener("submit", (event) => event.preventDefault());
find("#clear").addEventListener("click", () => {
  form.reset();
  applyAndRemember();
});
addEventListener("hashchange", restore);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || fields.includes(event.target)) return;
  event.preventDefault();
  form.elements.q.focus();
});
