/** The hidden first line of a comment. `docs/pull-requests.md` describes the format, which is stored. */
export interface Marker {
  target: string;
  /** `plan` for any result of a plan, `running`, or the result of a deploy. */
  state: string;
  commit: string;
  /** The packed digests of the changes that the last plan showed. They outlive the plan's text. */
  plan: string | null;
  /** The `Origin.id` of the step that wrote it. */
  by: string;
}

const FORMAT = 1;

/** Only at the very start: a quoted marker, or one inside a manifest's text, is not a marker. */
const MARKER = /^<!-- landfall:(\d+) target=(\S+)((?: \S+=\S*)*) -->/;

export function formatMarker({ target, state, commit, plan, by }: Marker): string {
  const fields = [`target=${encodeTarget(target)}`, `state=${state}`, `commit=${commit}`, `by=${by}`];
  return `<!-- landfall:${FORMAT} ${[...fields, ...(plan === null ? [] : [`plan=${plan}`])].join(' ')} -->`;
}

/** Of a later format only the target is understood, so its comment is reused but vouches for nothing. */
export function parseMarker(body: string, target: string): Marker | null {
  const [, format, named, rest = ''] = MARKER.exec(body) ?? [];
  if (named !== encodeTarget(target)) return null;
  const field = (name: string) =>
    Number(format) === FORMAT ? new RegExp(` ${name}=(\\S*)`).exec(rest)?.[1] : undefined;
  return {
    target,
    state: field('state') ?? 'plan',
    commit: field('commit') ?? '',
    plan: field('plan') ?? null,
    by: field('by') ?? '',
  };
}

function encodeTarget(target: string): string {
  return target.split('/').map(encodeURIComponent).join('/');
}
