import { isUtf8 } from 'node:buffer';
import { Failure } from '../../model/problem.ts';

const SAVE_AS_UTF8 = 'Save the file as UTF-8.';

/** The text of a file in UTF-8 or UTF-16, with no byte order mark and with `\n` for every line end. */
export function decodeText(bytes: Buffer, file: string): string {
  const text = decode(bytes, file);
  return text.includes('\r') ? withUnixLineEnds(text) : text;
}

function decode(bytes: Buffer, file: string): string {
  const start = bytes.toString('hex', 0, 4);
  if (/^(fffe0000|0000feff|..000000|000000..)/.test(start)) {
    throw new Failure({
      message: 'The file is binary or UTF-32, which cannot be read.',
      advice: SAVE_AS_UTF8,
      place: { file },
    });
  }
  if (/^(fffe|..00..00)/.test(start)) return decodeUtf16(bytes, 'utf-16le', file);
  if (/^(feff|00..00)/.test(start)) return decodeUtf16(bytes, 'utf-16be', file);
  const text = bytes.toString('utf8', start.startsWith('efbbbf') ? 3 : 0);
  if (isUtf8(bytes)) return text;
  throw new Failure({
    message: 'The text is not valid UTF-8. It may have been saved as Windows-1252 or Latin-1.',
    advice: SAVE_AS_UTF8,
    place: { file, line: 1 + countLineEnds(text, 0, text.indexOf('\ufffd')) },
  });
}

function decodeUtf16(bytes: Buffer, encoding: string, file: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure({ message: 'The text is not valid UTF-16.', advice: SAVE_AS_UTF8, place: { file } });
  }
}

/** In place on bytes, because replacing millions of line ends in a string takes many times its memory. */
function withUnixLineEnds(text: string): string {
  const [CR, LF] = [13, 10];
  const bytes = Buffer.from(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    const leadsToLf = byte === CR && (bytes[at + 1] === LF || (bytes[at + 1] === CR && bytes[at + 2] === LF));
    if (!leadsToLf) bytes[length++] = byte === CR ? LF : byte;
  }
  return bytes.toString('utf8', 0, length);
}

export function countLineEnds(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) if (text.charCodeAt(at) === 10) count++;
  return count;
}
