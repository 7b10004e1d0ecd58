import { el, find } from "./dom.js";
import { FACETS, type Facet } from "./filters.js";
import { endTyping, go, NO_FILTER, type State } from "./state.js";

const searchBox = find("#search") as HTMLInputElement;

function menuFor(facet: Facet): (state: State) => void {
  const { name, options } = facet;
  const select = el("select", { name, change: () => go({ [name]: select.value }) }) as HTMLSelectElement;
  const label = el("label", {}, facet.label, select);
  select.append(new Option("All", ""));
  for (const [value, text] of options) select.append(new Option(text, value));
  find("#clear").before(label);
  // A bookmark may name a value that this report lacks. It stays in view, so that the empty list makes sense.
  const stray = new Option();
  return ({ [name]: value = "", view }) => {
    stray.remove();
    if (value && !options.has(value)) select.append(Object.assign(stray, { value, text: value }));
    select.value = value;
    const isOfUse = name === "kind" ? view === "capabilities" : options.size > (name === "repository" ? 1 : 0);
    label.hidden = !value && !isOfUse;
  };
}

const menus = FACETS.map(menuFor);

export function showChoices(state: State): void {
  for (const show of menus) show(state);
  if (searchBox.value !== (state.q ?? "")) searchBox.value = state.q ?? "";
  find("#view-cards").ariaPressed = String(state.view !== "capabilities");
  find("#view-capabilities").ariaPressed = String(state.view === "capabilities");
}

export function listenToControls(): void {
  searchBox.addEventListener("input", () => go({ q: searchBox.value }, { typing: true }));
  searchBox.addEventListener("change", endTyping);
  find("#filters").addEventListener("submit", (event) => event.preventDefault());
  find("#clear").addEventListener("click", () => go(NO_FILTER));
  find("#view-cards").addEventListener("click", () => go({ view: "", kind: "" }));
  find("#view-capabilities").addEventListener("click", () => go({ view: "capabilities" }));
  addEventListener("keydown", (event) => {
    const isInField = event.target === searchBox || event.target instanceof HTMLSelectElement;
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isInField) return;
    event.preventDefault();
    searchBox.focus();
  });
}
