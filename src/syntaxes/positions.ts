import { keysOf } from "../model/json.js";
import type { Position } from "../model/rule.js";
import type { Locator, Syntax } from "../model/syntax.js";

/** Turns offsets and pointers into lines and columns. Only a file with findings gets one. */
export class Positions {
  private readonly lineStarts = [0];
  private readonly lineEnd = /\r\n?|\n|$/g;

  /** Without a locator, every pointer leads to the start of the text. */
  constructor(
    private readonly text: string,
    private readonly locate: Locator = () => ({ value: { start: 0, end: 0 }, exact: false, scalar: false }),
  ) {}

  static async of(text: string, syntax: Syntax): Promise<Positions> {
    const parser = await syntax.load();
    let locate: Locator | undefined;
    return new Positions(text, (document, keys) => (locate ??= parser.locator(text))(document, keys));
  }

  private findLinesUpTo(offset: number): void {
    const { lineEnd, text } = this;
    while (lineEnd.lastIndex < Math.min(offset, text.length))
      if (lineEnd.exec(text)?.[0]) this.lineStarts.push(lineEnd.lastIndex);
  }

  atOffset(offset: number): Position {
    this.findLinesUpTo(offset);
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (this.lineStarts[low] ?? 0) + 1 };
  }

  /** A scalar is shown itself; a list, an object and a missing field are shown by the nearest key. */
  atPointer(document: number, pointer: string, onKey = false): { position: Position; typed: string } {
    const { key, value, exact, scalar } = this.locate(document, keysOf(pointer));
    const { start, end } = exact && scalar && !onKey && value.end > value.start ? value : (key ?? value);
    const [position, last] = [this.atOffset(start), this.atOffset(end)];
    return {
      position: last.line === position.line && end > start ? { ...position, endColumn: last.column } : position,
      typed: this.text.slice(value.start, value.end),
    };
  }
}
