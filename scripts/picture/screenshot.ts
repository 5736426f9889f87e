import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { chromium } from 'playwright-core';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const MARKDOWN_CSS = createRequire(import.meta.url).resolve('github-markdown-css/github-markdown-light.css');
const DIFF_CLASSES: Record<string, string> = { '+': 'pl-mi1', '-': 'pl-md', '@': 'pl-mdr' };

/** A comment's box, at the width and type size that it has on a pull request. */
const FRAME_CSS = `
  body { margin: 0; padding: 8px; width: 814px; font: 14px -apple-system, "Noto Sans", sans-serif; }
  main { border: 1px solid #d1d9e0; border-radius: 6px; overflow: hidden; }
  header { padding: 8px 16px; background: #f6f8fa; border-bottom: 1px solid #d1d9e0; color: #59636e; }
  header b { color: #1f2328; }
  .markdown-body { padding: 16px; font-size: 14px; }`;

/** Draws `markdown` as GitHub draws a comment, with the folds whose title holds one of `unfold` open. */
export async function screenshotComment(markdown: string, unfold: string[], path: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage({ viewport: { width: 830, height: 100 }, deviceScaleFactor: 2 });
    await page.setContent(
      `<!doctype html><style>${readFileSync(MARKDOWN_CSS, 'utf8')}${FRAME_CSS}</style>
      <main><header><b>github-actions</b> commented</header>
      <article class="markdown-body">${toHtml(markdown)}</article></main>`,
    );
    for (const title of unfold) await page.locator('summary', { hasText: title }).click();
    await page.screenshot({ path, fullPage: true });
  } finally {
    await browser.close();
  }
}

/** Alerts and highlighting are GitHub's own additions to GFM. */
function toHtml(markdown: string): string {
  return micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] })
    .replace(
      /<blockquote>\s*<p>\[!(\w)(\w+)\](.*?)<\/blockquote>/gs,
      (_alert, initial: string, rest: string, body: string) => {
        const title = initial + rest.toLowerCase();
        return `<div class="markdown-alert markdown-alert-${title.toLowerCase()}">
        <p class="markdown-alert-title">${title}</p>${`<p>${body}`.replace('<p></p>', '')}</div>`;
      },
    )
    .replace(/(?<=<code class="language-diff">)[^<]*/g, (diff) =>
      diff.replace(
        /^([-+@]).*$/gm,
        (line, sign: string) => `<span class="${DIFF_CLASSES[sign] ?? ''}">${line}</span>`,
      ),
    );
}

function findBrowser(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = folders.flatMap((folder) => BROWSERS.map((name) => join(folder, name)));
  const found = process.env.CHROME_PATH ?? candidates.find((path) => existsSync(path));
  if (found === undefined) throw new Error('No Chromium was found on PATH. Install it, or set CHROME_PATH.');
  return found;
}
