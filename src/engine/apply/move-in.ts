import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { pause } from '../../model/abort.ts';
import { fieldManager } from '../../model/names.ts';
import { keyOf } from '../../model/object.ts';
import { holding, type Held } from '../held.ts';
import { awaitHomeGone, createHome, isHomeless, readHome } from '../home.ts';
import { namespaceRef } from '../kinds.ts';
import { newRecord } from '../release/record.ts';
import type { Story } from '../session.ts';
import { planProposal, reasonToStop, type Proposal } from './proposal.ts';
import type { Tally } from './tally.ts';

/** Admission learns of a namespace from a cache, and may refuse the lock for a moment after it is there. */
const MOST_TRIES = 10;

/** Runs `work` under the release's lock. That lives in the release's namespace, which is created if need be. */
export async function holdingAtHome(
  proposal: Proposal,
  work: (held: Held) => Promise<Story>,
): Promise<Story> {
  const { session, confinement } = proposal;
  for (let tries = 1; ; tries++) {
    if (confinement) confinement.checkHome(await session.within((client) => readHome(client, session.name)));
    try {
      return await holding(session, work);
    } catch (error) {
      if (!isHomeless(error) || tries === MOST_TRIES) throw error;
      if (tries > 1) await pause(backoffMs(tries), session.run.signal);
      const stop = await session.within((client) => provideHome(proposal, client, error));
      if (stop) return stop;
    }
  }
}

/** The plan under the lock found the namespace there already, but it is this run's work. */
export function creditNewHome({ newHome }: Proposal, tally: Tally): void {
  const track = newHome?.step && tally.of(newHome.step.key);
  if (track) Object.assign(track, { shown: newHome.step, written: true, outcome: 'done' });
}

/** So that a bad manifest leaves not even a namespace behind, a plan comes first. Resolves to why it stops. */
async function provideHome(
  proposal: Proposal,
  client: KubeClient,
  refusal: unknown,
): Promise<Story | undefined> {
  const { session, confinement } = proposal;
  const { name } = session;
  const home = await readHome(client, name);
  if (home === undefined) throw refusal;
  if (home !== null) {
    if (home.metadata.deletionTimestamp !== undefined) await awaitHomeGone(session, client, home);
    return undefined;
  }
  proposal.newHome = { step: undefined };
  const plan = await planProposal(proposal, client, newRecord());
  const stop = await reasonToStop(plan);
  if (stop) return stop;
  const step = plan.steps.find(({ key }) => key === keyOf(namespaceRef(name.namespace)));
  const creator = confinement?.creator ?? fieldManager(name);
  if (await createHome(client, name, creator, step?.body)) proposal.newHome = { step };
  return undefined;
}
