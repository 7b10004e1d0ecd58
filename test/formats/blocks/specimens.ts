import { blocks } from "../../../scripts/rich-cards.js";

export const specimens = [{ path: "agent-card.json", data: blocks }];
