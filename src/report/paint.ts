import { logLine } from './inert-text.ts';

const SGR_CODES = { plain: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36 };

export type Style = keyof typeof SGR_CODES;

/** Makes one line of any text safe to print, and then styles it. */
export type Paint = (text: string, ...styles: Style[]) => string;

/** Not `util.styleText`, which on Node 22 and later asks `process.stdout` whether to colour. */
export function painter(color: boolean): Paint {
  return (text, ...styles) => {
    const codes = color ? styles.map((style) => SGR_CODES[style]).filter((code) => code !== 0) : [];
    return codes.length === 0 ? logLine(text) : `\u001b[${codes.join(';')}m${logLine(text)}\u001b[0m`;
  };
}
