import { isAscii, isUtf8 } from "node:buffer";
import { FileFault } from "./file-fault.js";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export interface Decoded {
  /** Without its byte-order mark. After a fault it is the best guess. */
  text: string;
  encoding: Encoding;
  byteOrderMark: boolean;
  fault?: FileFault;
}

export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** JSON and YAML begin with ASCII, so a zero among the first two bytes gives UTF-16 away even without a mark. */
export function encodingOf({ 0: first, 1: second }: Uint8Array): Encoding {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}

/** Node keeps a long string off the heap if it comes from Latin-1 or UTF-16. A run may hold many such texts. */
function fromUtf8(buffer: Buffer): string {
  if (buffer.length < 2 ** 20) return buffer.toString();
  return isAscii(buffer) ? buffer.toString("latin1") : Buffer.from(buffer.toString(), "utf16le").toString("utf16le");
}

export function decode(bytes: Uint8Array): Decoded {
  const buffer = asBuffer(bytes);
  const encoding = encodingOf(buffer);
  const even = encoding === "utf-8" ? buffer : buffer.subarray(0, buffer.length - (buffer.length % 2));
  const whole =
    encoding === "utf-8"
      ? fromUtf8(buffer)
      : (encoding === "utf-16le" ? even : Buffer.from(even).swap16()).toString("utf16le");
  const byteOrderMark = whole.charCodeAt(0) === 0xfeff;
  const text = byteOrderMark ? whole.slice(1) : whole;
  const decoded = { text, encoding, byteOrderMark };
  const refuse = (message: string, offset: number): Decoded => ({
    ...decoded,
    fault: new FileFault("file/syntax", message, "Save the file as UTF-8.", Math.max(0, offset)),
  });

  if (text.includes("\0"))
    return {
      ...refuse("This file holds zero bytes: it is binary, UTF-32, or a mix of encodings.", 0),
      text: text.replaceAll("\0", ""),
    };
  if (encoding !== "utf-8")
    return even.length === buffer.length && text.isWellFormed() ? decoded : refuse("This file is damaged UTF-16.", 0);
  if (!text.includes("\ufffd") || isUtf8(buffer)) return decoded;
  return refuse(
    "This file is not valid UTF-8; it may have been saved as Latin-1 or Windows-1252.",
    text.indexOf("\ufffd"),
  );
}

/** The bytes of `text` in the encoding that a file had. */
export function encode(text: string, { encoding, byteOrderMark }: Decoded): Buffer {
  const buffer = Buffer.from(byteOrderMark ? `\ufeff${text}` : text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? buffer.swap16() : buffer;
}
