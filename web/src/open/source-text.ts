// Turns the bytes of a source into text as `mass` does, so that a file means the same in both.
//
// What is well-formed UTF-8 is read as that. Any other byte is a character of Windows-1252, in
// which many old sources were written. UTF-16 is refused.

import type { DataFile } from "../project/project";
import { megabytes, Refusal } from "../project/refusal";

const MAX_SOURCE_BYTES = 2_000_000;

/** DOS editors end a file with Ctrl-Z. */
const DOS_END_OF_FILE = 0x1a;

const STRICT_UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function sourceText({ name, bytes }: DataFile): string {
  if (bytes.length > MAX_SOURCE_BYTES) {
    throw new Refusal(`${name} is too large: a source has at most ${megabytes(MAX_SOURCE_BYTES)}.`);
  }
  if (looksLikeUtf16(bytes)) throw new Refusal(`${name} is UTF-16 text. Save it as UTF-8.`);
  const content = bytes.at(-1) === DOS_END_OF_FILE ? bytes.subarray(0, -1) : bytes;
  return decode(content)
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n");
}

/** UTF-16 starts with its byte order mark, or else every other byte of plain text is 0. */
function looksLikeUtf16([first, second, third, fourth]: Uint8Array): boolean {
  const hasMark = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  const isLittleEndian = second === 0 && fourth === 0 && first !== 0 && third !== 0;
  const isBigEndian = first === 0 && third === 0 && Boolean(second) && Boolean(fourth);
  return hasMark || isLittleEndian || isBigEndian;
}

function decode(bytes: Uint8Array): string {
  // This has one character for each byte, so an offset into it is also one into the bytes.
  const asWindows1252 = new TextDecoder("windows-1252").decode(bytes);
  let text = "";
  let offset = 0;
  while (offset < bytes.length) {
    const sequence = bytes.subarray(offset, offset + lengthInUtf8(bytes[offset] ?? 0));
    const character = sequence.length > 1 ? fromUtf8(sequence) : null;
    text += character ?? asWindows1252.charAt(offset);
    offset += character === null ? 1 : sequence.length;
  }
  return text;
}

/** How many bytes a character has that starts with this one. */
function lengthInUtf8(first: number): number {
  if (first >= 0xf0) return 4;
  if (first >= 0xe0) return 3;
  return first >= 0xc0 ? 2 : 1;
}

function fromUtf8(sequence: Uint8Array): string | null {
  try {
    return STRICT_UTF8.decode(sequence);
  } catch {
    return null;
  }
}
