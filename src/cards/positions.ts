import { keysOf } from "../model/json.js";
import { loadSyntax, type Language, type Syntax } from "./syntax.js";

export interface Position {
  line: number;
  column: number;
  endColumn?: number;
}

/** Turns offsets and pointers into lines and columns. Only a file with findings gets one. */
export class Positions {
  private readonly lineStarts = [0];
  private readonly lineEnd = /\r\n?|\n|$/g;
  private locate?: ReturnType<Syntax["locator"]>;

  private constructor(
    private readonly text: string,
    private readonly syntax: Syntax,
  ) {}

  static async of(text: string, language: Language): Promise<Positions> {
    return new Positions(text, await loadSyntax(language));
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
    this.locate ??= this.syntax.locator(this.text);
    const { key, value, exact, scalar } = this.locate(document, keysOf(pointer));
    const { start, end } = exact && scalar && !onKey && value.end > value.start ? value : (key ?? value);
    const [position, last] = [this.atOffset(start), this.atOffset(end)];
    return {
      position: last.line === position.line && end > start ? { ...position, endColumn: last.column } : position,
      typed: this.text.slice(value.start, value.end),
    };
  }
}
