const LINE_FEED = 10;

/** The lines of a stream. One that is too long comes as undefined, and is never held in memory. */
export async function* linesOf(input: AsyncIterable<Uint8Array>, longest: number): AsyncGenerator<string | undefined> {
  let pieces: Uint8Array[] = [];
  let length = 0;
  const add = (piece: Uint8Array): void => {
    length += piece.length;
    if (length <= longest) pieces.push(piece);
  };
  const take = (): string | undefined => {
    const line = length > longest ? undefined : new TextDecoder().decode(Buffer.concat(pieces));
    [pieces, length] = [[], 0];
    return line;
  };
  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (length > 0) yield take();
}
