import type { Detector } from "../../model/format.js";
import { NOT_THE_PRODUCT, VENDORED } from "../../syntaxes/languages.js";
import { inCode } from "../in-code.js";
import { mayHold } from "./signs.js";

export const toolCode: Detector = {
  name: "tool-code",
  ...inCode(
    [
      /[tT]ool|TOOL|fastmcp|Fast(?:Api)?MCP|\((?:mcp|server)|[sS]chema|parameters|_function|_for_llm|\.action\(|Function(?:Declaration)?\(/,
    ],
    mayHold,
    () => import("./read.js"),
  ),
  skips: new RegExp(`${NOT_THE_PRODUCT.source}|${VENDORED.source}`),
  load: async () => (await import("./index.js")).format,
};
