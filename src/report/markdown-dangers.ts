import type { Report } from '../model/report.ts';
import type { Budget, Listing } from './budget.ts';
import { dangersOf, liesAhead, type Danger, type DangerGroup } from './changes.ts';
import { clip } from './inert-text.ts';
import { alert, bullets, folded, joinBlocks, objectName, sentence } from './markdown-blocks.ts';
import { firstFew, plural } from './wording.ts';

/** A longer group becomes one line, and a fold that lists it. */
const MOST_SPELT_OUT = 5;
const LONGEST_REASON = 300;

/** What a reviewer must not miss: an alert that is short enough to take in, then the long lists, folded. */
export function dangerSection(report: Report, budget: Budget): string {
  const groups = dangersOf(report);
  const home = report.namespace;
  const destructive = groups.some(({ kind }) => kind !== 'restart' && kind !== 'takeover');
  const overview = budget.takeListing({
    items: groups.flatMap((group) => overviewOf(group, home)),
    frame: (shown, omitted) => {
      const list = bullets(shown, omitted);
      return liesAhead(report) ? alert(destructive ? 'CAUTION' : 'WARNING', list) : list;
    },
  });
  const long = groups.filter(({ dangers }) => dangers.length > MOST_SPELT_OUT);
  return joinBlocks([overview, ...budget.takeListings(long.map((group) => fullList(group, home)))]);
}

function overviewOf({ verb, dangers }: DangerGroup, home: string): string[] {
  if (dangers.length <= MOST_SPELT_OUT)
    return dangers.map((danger) => `**${verb}** ${describe(danger, home)}`);
  const names = firstFew(dangers, MOST_SPELT_OUT, ({ object }) => objectName(object, home));
  return [`**${verb} ${plural(dangers.length, 'object')}:** ${names}`];
}

function fullList({ verb, dangers }: DangerGroup, home: string): Listing {
  return {
    items: dangers.map((danger) => describe(danger, home)),
    frame: (shown, omitted) => folded(`${verb} ${plural(dangers.length, 'object')}`, bullets(shown, omitted)),
  };
}

function describe({ object, reason }: Danger, home: string): string {
  return `${objectName(object, home)}${reason && `: ${sentence(clip(reason, LONGEST_REASON))}`}`;
}
