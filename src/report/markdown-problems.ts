import { describePlace, type Problem } from '../model/problem.ts';
import type { Listing } from './budget.ts';
import { clip, linesOf, markdownCodeBlock } from './inert-text.ts';
import { alert, folded, guidance, joinBlocks, name, objectName, sentence } from './markdown-blocks.ts';
import { plural } from './wording.ts';

const MOST_UNFOLDED = 3;
const MOST_LINES = 20;
const LONGEST_LINE = 240;

/** Each problem as its cause and way out, then what supports it. */
export function problemListing(problems: Problem[], home: string): Listing {
  return {
    items: problems.map((problem, index) => {
      const cause = joinBlocks([causeOf(problem, home), adviceOf(problem)]);
      // GitHub draws no alert inside a fold.
      return joinBlocks([index < MOST_UNFOLDED ? alert('CAUTION', cause) : cause, supportOf(problem)]);
    }),
    frame: (shown, omitted) => {
      const rest = shown.slice(MOST_UNFOLDED);
      return joinBlocks([
        ...shown.slice(0, MOST_UNFOLDED),
        rest.length > 0 && folded(plural(rest.length, 'more problem'), rest.join('\n\n---\n\n')),
        omitted > 0 && `… and ${plural(omitted, 'more problem')}.`,
      ]);
    },
  };
}

function causeOf({ place, object, field, message }: Problem, home: string): string {
  const where = [
    place && name(describePlace(place)),
    object && objectName(object, home),
    field && name(field),
  ].filter(Boolean);
  return where.length === 0 ? sentence(message) : `${where.join(' · ')}: ${sentence(message)}`;
}

function adviceOf({ advice }: Problem): string {
  return advice ? `**What to do:** ${guidance(advice)}` : '';
}

function supportOf({ values, evidence = [], log }: Problem): string {
  const sides = values ? [`live:   ${values.live}`, `wanted: ${values.wanted}`] : [];
  const facts = [...sides, ...evidence.flatMap(linesOf)].slice(0, MOST_LINES);
  const logged = log ? linesOf(log.trimEnd()).slice(-MOST_LINES) : [];
  return joinBlocks([textBlock(facts), logged.length > 0 && 'Last lines of output:', textBlock(logged)]);
}

function textBlock(lines: string[]): string {
  const clipped = lines.map((line) => clip(line, LONGEST_LINE));
  return lines.length === 0 ? '' : markdownCodeBlock(clipped, 'text');
}
