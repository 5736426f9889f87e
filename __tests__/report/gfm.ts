import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

export function parse(markdown: string): any {
  return fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
}

export function nodesOf(node: any, type?: string): any[] {
  const own = type === undefined || node.type === type ? [node] : [];
  return [...own, ...(node.children ?? []).flatMap((child: any) => nodesOf(child, type))];
}

/** What a reader sees: no markup, and none of the joiners that have no width. */
export function textOf(node: any): string {
  if (node.type === 'html') return node.value.replace(/<br>/g, ' ').replace(/<[^>]*>/g, '');
  const inline = ['paragraph', 'heading', 'strong', 'link', 'tableCell'].includes(node.type);
  const text = node.value ?? (node.children ?? []).map(textOf).join(inline ? '' : '\n');
  return text.replaceAll('\u2060', '').replaceAll('\u00a0', ' ');
}

export function blocksOf(markdown: string): string[] {
  return parse(markdown).children.map(textOf);
}

export function rowsOf(markdown: string): string[][] {
  return nodesOf(parse(markdown), 'tableRow').map((row) => row.children.map(textOf));
}
