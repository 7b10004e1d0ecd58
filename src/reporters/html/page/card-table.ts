import type { InventoryCard } from "../model.js";
import { COLUMNS, orderOf, sorted, type Order, type SortedColumn } from "./columns.js";
import { detailsOf } from "./details.js";
import { button, el, type Content } from "./dom.js";
import { cellsOf, isForPaper, table } from "./lists.js";
import type { Match } from "./search.js";
import { go } from "./state.js";
import { badge, whereabouts } from "./words.js";

/** A card stays open when the list is sorted, filtered or printed. */
const opened = new Set<InventoryCard>();

const lettersOf = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

const captionOf = (card: InventoryCard, { through }: Match): Content => [
  card.status !== "unchanged" && badge("notice", card.status),
  card.displayName && lettersOf(card.displayName) !== lettersOf(card.id) && el("p.muted", {}, card.displayName),
  whereabouts(card) && el("p.place", {}, whereabouts(card)),
  through && el("p.through", {}, "Matches through ", el("code", {}, through.name)),
];

function cardRow(card: InventoryCard, match: Match = {}): Content {
  const drawDetails = () => el("tr.open", {}, el("td", { colspan: COLUMNS.length }, detailsOf(card)));
  let details = opened.has(card) ? drawDetails() : undefined;
  const toggle = () => {
    if (opened.delete(card)) details?.remove();
    else {
      opened.add(card);
      row.after((details = drawDetails()));
    }
    name.ariaExpanded = String(opened.has(card));
  };
  const name = el("button.name", { type: "button", "aria-expanded": opened.has(card), click: toggle }, card.id);
  const row = el(
    "tr.card",
    // A click that ends a selection of text is not meant to open the row.
    { click: ({ target }) => target !== name && getSelection()?.isCollapsed && toggle() },
    cellsOf([{ name: "Card", draw: () => [name, captionOf(card, match)] }, ...COLUMNS.slice(1)], card),
  );
  return [row, details];
}

function heading(column: SortedColumn, order: Order): Content {
  const isSorted = order.column === column;
  const sort = `${(isSorted ? !order.falling : column.falling) ? "-" : ""}${column.name}`;
  const direction = order.falling ? "descending" : "ascending";
  return el(
    "th",
    { scope: "col", "aria-sort": isSorted ? direction : undefined },
    // Chromium repeats a table's head on each sheet only if it holds no button.
    isForPaper ? column.name : button("button", `sort ${column.name}`, () => go({ sort }), {}, column.name),
  );
}

export function cardTable(matches: ReadonlyMap<InventoryCard, Match>, sort: string | undefined): Content {
  const order = orderOf(sort);
  // A card that holds `*` answers any name, and must not bury those that spell it out.
  const isIndirect = (card: InventoryCard) => Number(matches.get(card)?.through !== undefined);
  const shown = sorted([...matches.keys()], order).sort((a, b) => isIndirect(a) - isIndirect(b));
  return table("Cards", COLUMNS, shown, {
    headings: COLUMNS.map((column) => heading(column, order)),
    row: (card) => cardRow(card, matches.get(card)),
  });
}
