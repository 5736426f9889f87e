import { parseEvents, YAMLException, type Event } from 'js-yaml';
import { Failure, type Place } from '../../model/problem.ts';
import type { DocumentText } from './documents.ts';
import { countLineEnds } from './encoding.ts';
import { LimitFailure, LIMITS, MIB } from '../limits.ts';
import { explainSyntaxError } from './syntax-errors.ts';

const LEADING_DIRECTIVE = /(?<=^|\n)%YAML 1\.\d(?=[ \t\n]*$)/;
const PADDING = ' '.repeat(64);
/** Each repair parses the document again, so their cost is bounded by the text that they cover. */
const MOST_REPAIRED_TEXT = 16 * MIB;
const PARSER_OPTIONS = {
  // The parser counts keys and scalars as levels too. The exact limit is kept as values are built.
  maxDepth: LIMITS.depth + 10,
};

/** A document's parser events, and the way from an offset in its text back to a line. */
export class Syntax {
  readonly events: Event[];
  /** Whether it could hold a space or a quote that only looks like one. */
  readonly mayBeMistyped: boolean;
  readonly #start: Place;
  #text: string;
  #counted = { offset: 0, lines: 0 };

  /** Throws a `Failure` that never quotes the text, which may be a Secret's. */
  constructor({ text, place, isGenerated = false }: DocumentText) {
    this.mayBeMistyped = !isGenerated && /[\u0080-\uffff]/.test(text);
    this.#start = place;
    this.#text = text.includes('%YAML') ? text.replace(LEADING_DIRECTIVE, '') : text;
    this.events = this.#parse();
  }

  /** What the events' offsets refer to. It has the lines of the source, but may be indented further. */
  get text(): string {
    return this.#text;
  }

  placeAt(offset: number): Place {
    const { file, line } = this.#start;
    if (line === undefined) return { file };
    const from = offset < this.#counted.offset ? { offset: 0, lines: 0 } : this.#counted;
    this.#counted = { offset, lines: from.lines + countLineEnds(this.#text, from.offset, offset) };
    return { file, line: line + this.#counted.lines };
  }

  #parse(): Event[] {
    let firstRepair: number | undefined;
    for (let repairedText = 0; ; repairedText += this.#text.length) {
      try {
        return parseEvents(this.#text, PARSER_OPTIONS);
      } catch (error) {
        if (!(error instanceof YAMLException)) throw error;
        const offset = error.mark?.position ?? 0;
        if (error.reason.includes('maxDepth')) throw new LimitFailure('depth', this.placeAt(offset));
        const text = repairedText < MOST_REPAIRED_TEXT ? repaired(this.#text, error.reason, offset) : null;
        if (text === null) throw this.#failure(error.reason, offset, firstRepair);
        firstRepair ??= this.#text.lastIndexOf('\n', offset - 1);
        this.#text = text;
      }
    }
  }

  #failure(reason: string, offset: number, firstRepair: number | undefined): Failure {
    // A quote or bracket that is never closed swallows the rest. It was opened before the first repaired line.
    const at = reason.startsWith('unexpected end') ? Math.max(firstRepair ?? offset, 0) : offset;
    const { offset: culprit, ...explanation } = explainSyntaxError(this.#text, reason, at);
    return new Failure({ ...explanation, place: this.placeAt(culprit) });
  }
}

/** The same meaning in valid YAML, for the liberties that kubectl allows and the specification does not. */
function repaired(text: string, reason: string, offset: number): string | null {
  if (reason === 'deficient indentation') return withContinuationIndented(text, offset);
  if (reason === 'unknown escape sequence' && text[offset] === "'") {
    return text.slice(0, offset - 1) + text.slice(offset);
  }
  const touchesComment = text[offset] === '#' && /["'\]}|>+-]/.test(text.charAt(offset - 1));
  return touchesComment ? `${text.slice(0, offset)} ${text.slice(offset)}` : null;
}

/**
 * Indents the lines from `offset` to the end of the quotes or brackets that they continue, where indentation
 * means nothing. The parser finds that end: with all the rest indented, it stumbles on the first line after it.
 */
function withContinuationIndented(text: string, offset: number): string {
  const start = text.lastIndexOf('\n', offset - 1);
  const [head, lines] = [text.slice(0, start), text.slice(start + 1).split('\n')];
  const indentedUpTo = (count: number) =>
    [head, ...lines.map((line, index) => (index < count ? PADDING + line : line))].join('\n');
  // A closing bracket under its key is by far the most common case, and is one line.
  if (/^\s*[\]}]\s*$/.test(lines[0] ?? '')) return indentedUpTo(1);
  const all = indentedUpTo(lines.length);
  try {
    parseEvents(all, PARSER_OPTIONS);
    return all;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return indentedUpTo(Math.max(countLineEnds(all, start + 1, error.mark?.position ?? 0), 1));
  }
}
