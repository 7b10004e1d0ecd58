"use strict";
var h=Object.defineProperty;var C=Object.getOwnPropertyDescriptor;var L=Object.getOwnPropertyNames;var E=Object.prototype.hasOwnProperty;var R=(e,t)=>{for(var r in t)h(e,r,{get:t[r],enumerable:!0})},I=(e,t,r,o)=>{if(t&&typeof t=="object"||typeof t=="function")for(let a of L(t))!E.call(e,a)&&a!==r&&h(e,a,{get:()=>t[a],enumerable:!(o=C(t,a))||o.enumerable});return e};var A=e=>I(h({},"__esModule",{value:!0}),e);var B={};R(B,{renderHtml:()=>S});module.exports=A(B);var k=require("./chunk-LUIM4CXE.js"),U=require("./chunk-SBEK5XOZ.js"),u=require("./chunk-BICVSGCT.js"),l=require("./chunk-YHKC3NBM.js"),d=require("./chunk-FV5ZZ3SQ.js"),f=require("./chunk-BKGLOCTR.js"),V=require("./chunk-TDV73JCW.js"),K=require("./chunk-PHKIAKHS.js"),x=require("node:crypto"),N=`<noscript><p>The inventory is drawn by a script inside this file. Allow scripts to see it.</p></noscript>
<main hidden>
  <div class="overview">
    <section class="panel" aria-labelledby="attention-title">
      <h2 id="attention-title">To look at</h2>
      <div id="attention"></div>
    </section>
    <section class="panel" aria-labelledby="grid-title">
      <h2 id="grid-title">Rails by risk and highest level</h2>
      <table id="grid" aria-labelledby="grid-title"></table>
    </section>
    <section class="panel" aria-labelledby="formats-title">
      <h2 id="formats-title">Formats</h2>
      <div id="formats"></div>
    </section>
  </div>
  <section aria-labelledby="cards-title">
    <h2 id="cards-title">Cards <span id="count" role="status"></span></h2>
    <form id="filters" role="search" autocomplete="off">
      <label class="wide"
        >Search <input type="search" name="q" aria-keyshortcuts="/" placeholder="Name, owner, tool, path or rule"
      /></label>
      <label
        >Repository
        <select name="repository"></select
      ></label>
      <label
        >Format
        <select name="format"></select
      ></label>
      <label
        >Level
        <select name="level"></select
      ></label>
      <label
        >Risk
        <select name="risk"></select
      ></label>
      <label
        >Show
        <select name="show"></select
      ></label>
      <button type="button" id="clear">Clear</button>
    </form>
    <div class="scroll">
      <table id="cards" class="list" aria-labelledby="cards-title">
        <thead></thead>
        <tbody></tbody>
      </table>
    </div>
    <p id="empty" class="muted" hidden></p>
  </section>
  <section id="loose" aria-labelledby="loose-title" hidden>
    <h2 id="loose-title">Findings that belong to no card</h2>
    <ul class="findings panel"></ul>
  </section>
  <section id="approvals" aria-labelledby="approvals-title" hidden>
    <h2 id="approvals-title">Changes that needed approval</h2>
    <div class="scroll">
      <table class="list" aria-labelledby="approvals-title">
        <thead>
          <tr>
            <th scope="col">Date</th>
            <th scope="col">Card</th>
            <th scope="col">Change</th>
            <th scope="col">Commit</th>
            <th scope="col">Asked by</th>
            <th scope="col">Approved by</th>
          </tr>
        </thead>
        <tbody></tbody>
      </table>
    </div>
  </section>
  <section id="skipped" aria-labelledby="skipped-title" hidden>
    <h2 id="skipped-title">Not checked</h2>
    <ul class="findings panel"></ul>
  </section>
</main>
`,v=`// Runs in the inventory page. Every string from a report becomes a text node, never markup.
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
const plural = (count, noun) => \`\${number(count)} \${noun}\${count === 1 ? "" : "s"}\`;
const dash = () => el("span.muted", {}, "\u2013");
const day = (time) => el("time", { title: time }, time.slice(0, 10));
const commitOf = (id) => el("code", { title: id }, id.slice(0, 7));
const placeOf = ({ repository, path }) => (repository && merged ? \`\${repository}: \${path}\` : path);
/** Messages quote a card between backticks. */
const prose = (text) => text.split("\`").map((part, index) => (index % 2 ? el("code", {}, part) : part));

/** Draws a long list a page at a time, with a button at the end of its section for the next. */
function paged(list, items, draw) {
  const section = list.closest("section");
  const more = el("button.more", { type: "button", click: () => addPage()?.focus() });
  let shown = 0;
  function addPage() {
    const rows = items.slice(shown, (shown += PAGE)).map(draw);
    list.append(...rows);
    more.hidden = shown >= items.length;
    more.textContent = \`Show more (\${number(items.length - shown)} left)\`;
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
    el(\`span.badge.\${finding.severity}\`, {}, finding.severity),
    el(
      "div",
      {},
      el("p", {}, prose(finding.message)),
      el("p.muted", {}, prose(finding.help)),
      el(
        "p.place",
        {},
        \`\${finding.rule} \xB7 \${placeOf(finding)}:\${finding.line}\`,
        finding.commit && [" \xB7 ", commitOf(finding.commit)],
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
    el("span.muted", {}, \` \${status} \`, day(date), " "),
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
    missing: () => [el("span.badge.error", {}, "not approved"), \` \${approvers.join(", ")}\`],
    "not-checked": () => el("span.muted", {}, "Not checked"),
  }[state]();
  const cells = [
    day(time),
    [card, el("p.place", {}, placeOf(record))],
    prose(change),
    [commitOf(commit), pullRequest !== null && \` #\${pullRequest}\`],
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
    counts[i] > 0 ? el(\`span.badge.\${level}\`, {}, plural(counts[i], level)) : [],
  );
  return badges.length > 0 ? badges : el("span.clean", {}, "none");
}

/** \`key\` orders a column, and \`falling\` puts the worst or the latest first. A column that no card fills is left out. */
const COLUMNS = [
  { name: "Card", key: (card) => card.id },
  { name: "Format", key: (card) => card.format },
  { name: "Version", key: (card) => card.current },
  { name: "Owner", key: (card) => card.owner },
  { name: "Level", key: (card) => card.reach ?? card.level, draw: (card) => card.level, falling: true },
  {
    name: "Risk",
    // Other scales, such as R0 to R4, are in order as text.
    key: ({ risk }) => risk && \`\${RISKS.indexOf(risk) + 1} \${risk}\`,
    draw: ({ risk }) => risk && el(RISKS.includes(risk) ? \`span.risk.\${risk}\` : "span", {}, risk),
    falling: true,
  },
  {
    name: "May do",
    key: (card) => card.grants?.[0],
    draw: ({ grants }) => grants?.length > 0 && el("div.clamp", {}, prose(grants.join(" \xB7 "))),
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
  const words = valueOf("q").toLowerCase().split(/\\s+/);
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
    shown.length < cards.length ? \`\${number(shown.length)} of \${number(cards.length)}\` : number(cards.length);
  find("#empty").hidden = shown.length > 0;
  find("#empty").textContent = cards.length > 0 ? "No card matches." : "No card was found.";
  for (const [button, filter] of shortcuts) button.setAttribute("aria-pressed", isOn(filter));
}

function applyAndRemember() {
  refresh();
  const state = new URLSearchParams(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  if (order) state.set("sort", \`\${order.falling ? "-" : ""}\${order.column.name}\`);
  history.replaceState(null, "", \`#\${state}\`);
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
      shortcut(\`button.tile.\${show}\`, { show }, count, {}, el("strong", {}, number(count)), \` \${label}\`),
    );
  }
}

function drawGrid() {
  const rails = cards.filter(({ format }) => format === "rail");
  const placed = rails.filter(({ reach, risk }) => reach && RISKS.includes(risk));
  const cell = (risk, level, column) => {
    const count = placed.filter((card) => card.risk === risk && card.reach === level).length;
    const heat = column === 0 ? 0 : Math.floor((RISKS.indexOf(risk) * 1.5 + column) / 2);
    const label = { "aria-label": \`\${plural(count, "rail")} of \${risk} risk at \${level}\` };
    return el("td", {}, shortcut(\`button.heat\${heat}\`, { format: "rail", level, risk }, count, label, number(count)));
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
  if (unplaced > 0) find("#grid").append(el("caption", {}, \`\${plural(unplaced, "rail")} with no valid level or risk\`));
  find("#grid").append(el("thead", {}, el("tr", {}, el("td"), headers)), el("tbody", {}, rows));
  find("#grid").parentElement.hidden = rails.length === 0;
}

function drawFormats() {
  const counts = new Map();
  for (const { format } of cards) counts.set(format, (counts.get(format) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1] || collator.compare(a[0], b[0]));
  for (const [format, count] of sorted) {
    const bar = el("span.bar");
    bar.style.width = \`\${(100 * count) / sorted[0][1]}%\`;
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
`,j=({format:e,level:t})=>e==="rail"?t?.match(/\bL[0-4]\b/g)?.sort().at(-1):void 0;function M({cards:e,findings:t,approvals:r,skipped:o}){let a=e.map(n=>{let{content:i,changes:s,...p}=n;return{...p,changes:s.map(({text:b,...m})=>m),reach:j(n),findings:[]}}),c=(...n)=>JSON.stringify(n),O=(0,l.a)(a,({repository:n,id:i,path:s})=>c(n,i,s)),$=(0,l.a)(a,({repository:n,id:i})=>c(n,i)),g=[];for(let n of t){let{repository:i,path:s,card:p=s,commit:b}=n,m=b===void 0?void 0:$.get(c(i,p));((O.get(c(i,p,s))??(m?.length===1?m:void 0))?.[0]?.findings??g).push(n)}return{cards:a,loose:g,approvals:r,skipped:o}}var w=`:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #0f1218);
  --panel: light-dark(#fff, #181c25);
  --sunk: light-dark(#f8f9fb, #13171e);
  --line: light-dark(#dde1e7, #2c3340);
  --text: light-dark(#1a1f29, #e5e9f0);
  --muted: light-dark(#596373, #9ba6b7);
  --accent: light-dark(#2456c9, #86adff);
  --error: light-dark(#b3212c, #ff9195);
  --warning: light-dark(#835400, #edbc5c);
  --good: light-dark(#16693b, #69d197);
  --gain: light-dark(#7535bd, #c9a2ff);
  --mono: ui-monospace, "SF Mono", Consolas, "Liberation Mono", monospace;
}
* {
  box-sizing: border-box;
}
[hidden] {
  display: none !important;
}
body {
  max-width: 88rem;
  margin: 0 auto;
  padding: 1.5rem clamp(0.75rem, 3vw, 2rem);
  background: var(--page);
  color: var(--text);
  font:
    0.875rem/1.45 -apple-system,
    "Segoe UI",
    Roboto,
    "Liberation Sans",
    sans-serif;
  overflow-wrap: break-word;
}
h1,
h2,
h3,
p,
ul,
ol {
  margin: 0;
  padding: 0;
}
h1 {
  font-size: 1.5rem;
  letter-spacing: -0.01em;
  overflow-wrap: anywhere;
}
h2 {
  margin-bottom: 0.6rem;
  font-size: 1.05rem;
}
h3,
.panel h2 {
  margin-bottom: 0.6rem;
  color: var(--muted);
  font-size: 0.8125rem;
}
code {
  font: 0.92em var(--mono);
}
p > code,
li > code,
td > code {
  padding: 0.05em 0.3em;
  border-radius: 4px;
  background: color-mix(in srgb, var(--muted) 13%, transparent);
}
time {
  white-space: nowrap;
}
button,
input,
select {
  color: inherit;
  font: inherit;
}
button {
  padding: 0;
  border: 0;
  background: none;
  text-align: inherit;
}
button:enabled {
  cursor: pointer;
}
:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
header {
  display: flex;
  flex-wrap: wrap;
  gap: 0.25rem 1rem;
  align-items: baseline;
  justify-content: space-between;
  margin-bottom: 1rem;
}
main > section,
footer {
  margin-top: 1.5rem;
}
.muted,
footer,
#count {
  color: var(--muted);
  font-weight: normal;
}
.place {
  color: var(--muted);
  font: 0.75rem/1.5 var(--mono);
  overflow-wrap: anywhere;
}
.panel,
.scroll {
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--panel);
}
.panel {
  padding: 0.9rem 1rem;
}
.scroll {
  overflow-x: auto;
}

.badge {
  display: inline-block;
  margin-right: 0.25rem;
  padding: 0.05rem 0.5rem;
  border-radius: 1rem;
  background: color-mix(in srgb, currentcolor 12%, transparent);
  font-size: 0.75rem;
  font-weight: 600;
  white-space: nowrap;
}
header .badge {
  padding: 0.2rem 0.7rem;
  font-size: inherit;
}
.error,
.fail,
.errors:enabled strong,
.high {
  color: var(--error);
}
.warning,
.needs-approval,
.warnings:enabled strong,
.medium {
  color: var(--warning);
}
.pass,
span.clean,
.clean:enabled strong,
.low {
  color: var(--good);
}
.notice {
  color: var(--accent);
}
.gain,
.gained:enabled strong {
  color: var(--gain);
}
.risk {
  white-space: nowrap;
}
.risk::before {
  content: "";
  display: inline-block;
  width: 0.5rem;
  height: 0.5rem;
  margin-right: 0.4rem;
  border-radius: 50%;
  background: currentcolor;
}

/* Overview */
.overview {
  display: flex;
  flex-wrap: wrap;
  gap: 1rem;
}
.overview .panel {
  display: flex;
  flex: 1 1 17rem;
  flex-direction: column;
  min-width: 0;
}
.overview .panel:has(#grid) {
  flex: 1.5 1 24rem;
}
.overview button {
  border-radius: 7px;
}
.overview button:enabled:hover {
  box-shadow: inset 0 0 0 1px var(--accent);
}
.overview button:enabled[aria-pressed="true"] {
  box-shadow: inset 0 0 0 2px var(--accent);
  text-decoration: underline;
}
#attention {
  display: grid;
  flex: 1;
  grid-template-columns: 1fr 1fr;
  gap: 0.5rem;
}
.tile {
  padding: 0.5rem 0.75rem;
  border: 1px solid var(--line);
  background: var(--sunk);
}
.tile strong {
  display: block;
  font-size: 1.6rem;
  line-height: 1.2;
}
.tile:disabled {
  color: var(--muted);
}
#grid {
  width: 100%;
  border-spacing: 3px;
  table-layout: fixed;
  text-align: center;
}
#grid thead {
  vertical-align: top;
}
#grid td {
  padding: 0;
}
#grid th p,
#grid caption {
  color: var(--muted);
  font-size: 0.75rem;
  font-weight: normal;
}
#grid caption {
  caption-side: bottom;
  text-align: right;
}
#grid tbody th {
  font-weight: normal;
  text-align: left;
  white-space: nowrap;
}
#grid button {
  width: 100%;
  height: 2.3rem;
  background: color-mix(in srgb, var(--heat) 38%, var(--panel));
  font-weight: 700;
}
#grid button:disabled {
  background: color-mix(in srgb, var(--heat) 8%, var(--panel));
  color: var(--muted);
  font-weight: normal;
}
.heat0 {
  --heat: #8fa3b8;
}
.heat1 {
  --heat: #45b07c;
}
.heat2 {
  --heat: #eba324;
}
.heat3 {
  --heat: #e5484d;
}
#formats button {
  display: grid;
  grid-template-columns: 5.5rem 1fr 3rem;
  gap: 0.5rem;
  align-items: center;
  width: 100%;
  padding: 0.25rem 0.4rem;
}
#formats span:last-child {
  text-align: right;
}
.bar {
  min-width: 3px;
  height: 0.55rem;
  border-radius: 3px;
  background: var(--accent);
  opacity: 0.75;
}

/* Filters and lists */
form {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem;
  align-items: end;
  margin-bottom: 0.75rem;
}
label {
  display: grid;
  gap: 0.15rem;
  color: var(--muted);
  font-size: 0.75rem;
}
.wide {
  flex: 1 1 16rem;
}
input,
select,
#clear,
.more {
  height: 2.1rem;
  padding: 0 0.65rem;
  border: 1px solid color-mix(in srgb, var(--muted) 50%, transparent);
  border-radius: 7px;
  background: var(--panel);
  color: var(--text);
  font-size: 0.875rem;
}
input::placeholder {
  color: var(--muted);
}
select {
  max-width: 12rem;
}
.more {
  display: block;
  margin: 0.75rem auto 0;
}
#empty {
  padding: 1.5rem;
  text-align: center;
}
.list {
  width: 100%;
  border-collapse: collapse;
}
.list th,
.list td {
  max-width: 24rem;
  padding: 0.5rem 0.75rem;
  text-align: left;
  vertical-align: baseline;
}
.list tbody th {
  min-width: 14rem;
  font-weight: normal;
}
.list thead th {
  color: var(--muted);
  font-size: 0.8125rem;
  white-space: nowrap;
}
.list tbody tr:not(.open) {
  border-top: 1px solid var(--line);
}
.list thead [aria-sort] {
  color: var(--text);
}
[aria-sort="ascending"] button::after {
  content: " \u2191" / "";
}
[aria-sort="descending"] button::after {
  content: " \u2193" / "";
}
.card {
  cursor: pointer;
}
.card:hover,
.card:has(+ .open),
.open {
  background: var(--sunk);
}
.card .place {
  padding-left: 1rem;
}
.name {
  position: relative;
  margin-right: 0.5rem;
  padding-left: 1rem;
  font-weight: 600;
  overflow-wrap: anywhere;
}
.name::before {
  content: "";
  position: absolute;
  top: 0.5em;
  left: 0;
  width: 0.4em;
  height: 0.4em;
  border: solid var(--muted);
  border-width: 0 2px 2px 0;
  rotate: -45deg;
}
.name[aria-expanded="true"]::before {
  rotate: 45deg;
}
.clamp {
  display: -webkit-box;
  min-width: 10rem;
  overflow: hidden;
  color: var(--muted);
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}

/* One card, opened */
.details {
  position: sticky;
  left: 0.75rem;
  max-width: calc(100vw - 3.5rem);
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr));
  gap: 1rem 2rem;
  padding: 0.25rem 1rem 0.75rem;
  overflow-wrap: anywhere;
}
.plain {
  padding-left: 1.1rem;
}
.findings li {
  display: flex;
  gap: 0.4rem;
  align-items: baseline;
  overflow-wrap: anywhere;
}
.findings li + li {
  margin-top: 0.75rem;
}
.history {
  margin-left: 0.3rem;
  list-style: none;
}
.history li {
  position: relative;
  padding: 0 0 0.5rem 1rem;
  border-left: 2px solid var(--line);
}
.history li::before {
  content: "";
  position: absolute;
  top: 0.35em;
  left: -6px;
  width: 10px;
  height: 10px;
  border-radius: 50%;
  background: var(--muted);
}
.history .gained::before {
  background: var(--gain);
}
.gain::before {
  content: "\u25B2 " / "Gain in authority: ";
  font-size: 0.7em;
}

@media print {
  :root {
    color-scheme: light;
  }
  form {
    display: none;
  }
  .scroll {
    overflow: visible;
  }
}
`,F={pass:"Passed",fail:"Failed","needs-approval":"Needs approval"},q=e=>(0,d.b)(e).replace(/[&<>"']/g,t=>`&#${t.charCodeAt(0)};`),y=e=>`'sha256-${(0,x.createHash)("sha256").update(e.replaceAll(`\r
`,`
`)).digest("base64")}'`,T=e=>JSON.stringify(e,(t,r)=>typeof r=="string"?(0,f.d)((0,f.h)(r)):r).replaceAll("<","\\u003c").replaceAll("##[","#\\u0023[");function z({repository:e,cards:t,findings:r}){let o=(0,l.c)([...t,...r].flatMap(a=>a.repository??[]));return o.length>1?(0,d.h)(o.length,"repository","repositories"):e??o[0]}function S(e){let t=z(e),r=q(t===void 0?"Agent cards":`Agent cards in ${t}`),o=`${(0,d.h)(e.cards.length,"card")}, ${(0,k.a)(e)}`;return`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${["default-src 'none'",`script-src ${y(v)}`,`style-src ${y(w)}`,"base-uri 'none'","form-action 'none'","require-trusted-types-for 'script'"].join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="cardwarden ${u.a}">
<title>${r}</title>
<style>${w}</style>
</head>
<body>
<header>
<h1>${r}</h1>
<p><strong class="badge ${e.verdict}">${F[e.verdict]}</strong> ${o}</p>
</header>
${N}
<footer>Made by cardwarden ${u.a}. It shows what the cards declare, not what the agents do.</footer>
<script type="application/json" id="inventory">${T(M(e))}</script>
<script type="module">${v}</script>
</body>
</html>
`}0&&(module.exports={renderHtml});
