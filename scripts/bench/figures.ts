import type { Sample } from './rig.ts';

/** The three runs that every release goes through, in order. */
export const STEPS = { first: 'First apply', again: 'Nothing changed', plan: 'Plan with 5 changed' } as const;

export type StepName = keyof typeof STEPS;
export type Round = Partial<Record<StepName, Sample>>;

export const STEP_NAMES = Object.keys(STEPS) as StepName[];

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export function medianRound(rounds: Round[]): Round {
  const medians = STEP_NAMES.flatMap((step) => {
    const samples = rounds.flatMap((round) => round[step] ?? []);
    const of = (figure: keyof Sample) => median(samples.map((sample) => sample[figure]));
    const sample = { seconds: of('seconds'), requests: of('requests'), megabytes: of('megabytes') };
    return samples.length === 0 ? [] : [[step, sample] as const];
  });
  return Object.fromEntries(medians);
}

export async function repeat<Result>(times: number, work: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < times) results.push(await work());
  return results;
}

export function describeSample(sample: Sample | undefined): string {
  if (sample === undefined) return '';
  const memory = sample.megabytes > 0 ? `, ${Math.round(sample.megabytes)} MB` : '';
  return `${sample.seconds.toFixed(2)} s, ${Math.round(sample.requests)} requests${memory}`;
}

export function ratio(slow: Sample | undefined, fast: Sample | undefined): string {
  return slow && fast ? `${(slow.seconds / fast.seconds).toFixed(1)}×` : '';
}

/** As Markdown, with a column for each step. */
export function printTable(title: string, rows: [string, (step: StepName) => string][]): void {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  console.log(
    `\n${line([title, ...Object.values(STEPS)])}\n${line(['---', ...STEP_NAMES.map(() => '--:')])}`,
  );
  for (const [name, cell] of rows) console.log(line([name, ...STEP_NAMES.map(cell)]));
}
