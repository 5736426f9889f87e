import type { HistoryEntry } from '../model/report.ts';
import { logLine } from './inert-text.ts';
import { painter, type Style } from './paint.ts';
import { shortCommit, shortDigest } from './wording.ts';

const HEADINGS = ['REVISION', 'TIME', 'COMMIT', 'PULL REQUEST', 'DIGEST', 'RESULT'];
const RESULT_STYLES: Record<HistoryEntry['result'], Style> = {
  good: 'plain',
  unverified: 'yellow',
  failed: 'red',
};

export function renderHistory(entries: HistoryEntry[], { color }: { color: boolean }): string {
  if (entries.length === 0) return 'No revisions.\n';
  const rows = [
    { cells: HEADINGS, style: 'bold' as const },
    ...entries.map((entry) => ({ cells: cellsOf(entry).map(logLine), style: RESULT_STYLES[entry.result] })),
  ];
  const widthOf = (column: number) => Math.max(...rows.map(({ cells }) => cells[column]?.length ?? 0));
  const aligned = (cells: string[]) => cells.map((cell, column) => cell.padEnd(widthOf(column))).join('  ');
  return rows.map(({ cells, style }) => `${painter(color)(aligned(cells).trimEnd(), style)}\n`).join('');
}

function cellsOf({ revision, time, commit, pullRequest, digest, result, restores }: HistoryEntry): string[] {
  return [
    String(revision),
    time.replace(/\.\d+Z$/, 'Z'),
    commit === null ? '-' : shortCommit(commit),
    pullRequest === null ? '-' : `#${pullRequest}`,
    shortDigest(digest),
    restores === null ? result : `${result} (rollback to ${restores})`,
  ];
}
