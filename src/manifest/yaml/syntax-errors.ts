export interface Explanation {
  message: string;
  advice: string;
}

const INVISIBLE = '\\u00a0\\u2000-\\u200b\\u202f\\u2060\\u3000\\ufeff';

/** Spaces that YAML takes for text, as they arrive from web pages and word processors. */
export const INVISIBLE_SPACE = new RegExp(`[${INVISIBLE}]`);

export const UNRENDERED_TEMPLATE: Explanation = {
  message: 'This is an unrendered {{ template }}.',
  advice:
    'Give a Helm chart as `chart`, and render other templates first. If the braces are text, quote them.',
};

export function invisibleSpace(text: string): Explanation {
  const code = (INVISIBLE_SPACE.exec(text)?.[0] ?? '').charCodeAt(0);
  const name = code === 0xa0 ? 'a non-breaking space' : 'an invisible character';
  return {
    message: `There is ${name} (U+${code.toString(16).toUpperCase().padStart(4, '0')}) here, which YAML reads as text.`,
    advice: 'Use an ordinary space or remove it. If it is meant, put the value in quotes.',
  };
}

/** The parser notices most mistakes late and in its own terms, so the lines up to there are searched for a cause. */
const LIKELY_CAUSES: [RegExp, (line: string) => Explanation][] = [
  [/^```/, () => ({ message: 'This is a Markdown code fence.', advice: 'Remove the lines of backticks.' })],
  [
    /^\s*\/[/*]/,
    () => ({ message: 'Neither YAML nor JSON has such comments.', advice: 'Remove it, or use "#".' }),
  ],
  [
    /^(<{7} |={7}$|>{7} )/,
    () => ({ message: 'This is a merge conflict marker.', advice: 'Finish resolving the conflict.' }),
  ],
  [/^[ \t]*(- )?([^\s"'#]+:[ \t]+)?(\{\{|\{%)/, () => UNRENDERED_TEMPLATE],
  [new RegExp(`^[ -]*([\\w./-]+:)?[${INVISIBLE}]`), invisibleSpace],
  [
    /^ *\t[ \t]*[^\s#]/,
    () => ({
      message: 'This line is indented with a tab, which YAML forbids.',
      advice: 'Indent with spaces.',
    }),
  ],
];

const PLAIN_WORDS: [RegExp, string, string][] = [
  [
    /^deficient/,
    'Too many lines that continue a quote or bracket are not indented.',
    'Indent them further than their key.',
  ],
  [/^unexpected end/, 'A quote or bracket is not closed.', 'Close it.'],
  [
    /^unknown escape|hexadecimal|code point/,
    'A backslash in double quotes starts an escape that does not exist.',
    'Double the backslash or use single quotes, as a Windows path or a regular expression needs.',
  ],
  [/non-printable|null byte|JSON character/, 'The text holds a control character.', 'Remove or escape it.'],
  // These reasons go on to quote the source.
  [/\btag\b/i, 'A value starts with "!", which makes it a tag.', 'Put the value in quotes.'],
];

const LINES_SEARCHED = 3;
const CHARACTERS_SEARCHED = 2000;

export function explainSyntaxError(
  text: string,
  reason: string,
  offset: number,
): Explanation & { offset: number } {
  const lines = linesUpTo(text, offset);
  for (const [pattern, explain] of LIKELY_CAUSES) {
    const culprit = lines.find(({ line }) => pattern.test(line));
    if (culprit !== undefined) return { ...explain(culprit.line), offset: culprit.start };
  }
  const [, message, advice] = PLAIN_WORDS.find(([pattern]) => pattern.test(reason)) ?? [];
  return {
    message: message ?? `This is not valid YAML or JSON: ${reason}.`,
    advice: advice ?? 'Check the indentation here, and quote a value that holds ": " or starts with a sign.',
    offset,
  };
}

/** The line at `offset` and the last few before it that are not blank, in the order of the text. */
function linesUpTo(text: string, offset: number): { line: string; start: number }[] {
  const lines = [];
  const lineEnd = text.indexOf('\n', offset);
  let end = lineEnd < 0 ? text.length : lineEnd;
  while (end > 0 && lines.length < LINES_SEARCHED) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    if (start < end)
      lines.unshift({ line: text.slice(start, Math.min(end, start + CHARACTERS_SEARCHED)), start });
    end = start - 1;
  }
  return lines;
}
