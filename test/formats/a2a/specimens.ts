import { a2a01, a2a03, a2a10 } from "../../../scripts/rich-cards.js";

export const specimens = [
  { path: "first.json", data: a2a01 },
  { path: "third.json", data: a2a03 },
  { path: "current.json", data: a2a10 },
];
