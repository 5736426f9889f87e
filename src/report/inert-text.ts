/** Text from manifests, the cluster or a pull request, made safe for each place where it is shown. */

/** Controls, and characters that are invisible or reorder their neighbours. A tab is harmless. */
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const LINE_BREAK = /\r\n|[\r\n]/;
/** Has no width. It splits a sequence that Markdown offers no way to escape inside code. */
const JOINER = '\u2060';
/** GitHub finds mentions, references, links, emoji and formulas after parsing, so only code protects them. */
const GITHUB_ACTS_ON = /[@$]|:\/\/|www\.|#\d|gh-\d|:[a-z+-][\w+-]*:/i;
const PHRASE_OR_WORD = /(\(?)`([^`]+)`([).,;:]*)(?=\s|$)|\S+/g;

function unicodeEscape(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  return units.map((unit) => `\\u${unit}`).join('');
}

function printableLine(text: string): string {
  return text.split(LINE_BREAK).join(' ').replace(UNPRINTABLE, unicodeEscape);
}

export function linesOf(text: string): string[] {
  return text.split(LINE_BREAK);
}

/** At most `longest` characters, the last of which is `…` if any were cut. */
export function clip(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, longest - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** One line for a terminal or the runner's log, which obeys `::` at a line's start and `##[` anywhere. */
export function logLine(text: string): string {
  return printableLine(text)
    .replace(/^(\s*)::/, '$1\\::')
    .replaceAll('##[', '##\\[');
}

/** Like `logLine`, but keeps line breaks. */
export function logText(text: string): string {
  return linesOf(text).map(logLine).join('\n');
}

/** The same JSON value, spelt so that neither a terminal nor the runner acts on it. */
export function logJson(json: string): string {
  return json
    .replace(UNPRINTABLE, (character) => (character === '\n' ? character : unicodeEscape(character)))
    .replaceAll('##[', '#\\u0023[');
}

/**
 * Inline Markdown that reads as `text`, on one line. A phrase between backticks keeps them, unless `isCode`
 * says to set it as code.
 */
export function markdownText(text: string, isCode: (phrase: string) => boolean = () => false): string {
  return printableLine(text)
    .trim()
    .replace(PHRASE_OR_WORD, (words, opening?: string, phrase?: string, closing?: string) =>
      phrase !== undefined && isCode(phrase)
        ? `${opening ?? ''}${markdownCode(phrase)}${closing ?? ''}`
        : words.replace(/\S+/g, (word) => (GITHUB_ACTS_ON.test(word) ? wordAsCode(word) : escapeWord(word))),
    )
    .replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2')
    .replace(/^[-+=]/, '\\$&');
}

function wordAsCode(word: string): string {
  const [, opening = '', core = word, closing = ''] = /^([("']{0,2})(.+?)([)"',.;:]{0,3})$/.exec(word) ?? [];
  return opening + markdownCode(core) + closing;
}

function escapeWord(word: string): string {
  const escaped = word.replace(/[\\`*[\]~]|^#|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
  return escapeHtml(escaped).replaceAll('|', '&#124;');
}

function escapeHtml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/**
 * Code is stored verbatim, and our markers are HTML comments that are read from the stored text. GitHub's
 * parser also stops counting long runs of backticks, so a longer delimiter would not outdo one.
 */
function codeLine(text: string): string {
  return printableLine(text)
    .replaceAll('<!--', `<${JOINER}!--`)
    .replace(/`{16}(?=`)/g, `$&${JOINER}`);
}

function delimiterFor(code: string, shortest: number): string {
  const runs = code.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

export function markdownCode(text: string): string {
  const code = codeLine(text).replaceAll('\\|', `\\${JOINER}|`);
  if (code.trim() === '') return '` `';
  const delimiter = delimiterFor(code, 1);
  const padding = /^[` ]|[` \\]$/.test(code) ? ' ' : '';
  return delimiter + padding + code + padding + delimiter;
}

export function markdownCodeBlock(lines: string[], language: 'diff' | 'text'): string {
  const code = lines.map(codeLine).join('\n');
  const fence = delimiterFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** For the inside of an HTML block such as `<summary>`, where Markdown is not parsed. */
export function htmlCode(text: string): string {
  return `<code>${escapeHtml(printableLine(text)).replaceAll('`', '&#96;')}</code>`;
}

/** `cells` are Markdown from this file. A table splits at `|` even inside code. */
export function markdownRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

/** `label` is Markdown. An address that is not a web address is shown, but not linked. */
export function markdownLink(label: string, address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url === null || !/^https?:$/.test(url.protocol)) return markdownCode(address);
  const href = url.href.replace(/[\\()|`<>]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `[${label}](${href})`;
}
