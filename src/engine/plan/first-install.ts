import type { KubeClient } from '../../kube/client.ts';
import { SECRETS } from '../../kube/resource.ts';
import { labelOf, type KubeObject } from '../../model/object.ts';
import { isKind } from '../kinds.ts';
import type { ReleaseRecord } from '../release/record.ts';
import type { Session } from '../session.ts';
import { listAcross } from './inventory.ts';
import { STAGE, stageOf } from './order.ts';
import type { Planning, Step } from './plan.ts';
import { otherReleasesOf } from './prune/protection.ts';

/** Whether the release is still to be installed, as far as its record can tell. A failed install is tried again. */
export function installByRecord({ observed, intent }: ReleaseRecord): boolean | undefined {
  return observed === null ? intent?.install : false;
}

/** A true first install: no run has succeeded, none of the objects existed, and Helm has no such release. */
export async function isInstall(
  { record, wanted, client, session }: Planning,
  steps: Step[],
): Promise<boolean> {
  const recorded = installByRecord(record);
  if (recorded !== undefined) return recorded;
  if (steps.some((step) => showsEarlierInstall(session, step))) return false;
  const hasHooks = [...wanted.values()].some(({ hook }) => hook !== null);
  return !((hasHooks || session.run.options.chart !== null) && (await helmHasRelease(client, session)));
}

export async function helmHasRelease(client: KubeClient, session: Session): Promise<boolean> {
  const { namespace, release } = session.name;
  const selection = { labelSelector: `owner=helm,name=${release}`, metadataOnly: true };
  const revisions = (await listAcross(client, SECRETS, new Set([namespace]), selection)).get(namespace);
  if (!revisions) {
    session.warn(
      `With no right to list Secrets in ${namespace}, it is assumed that Helm has no release ${release}.`,
    );
    return false;
  }
  const numberOf = (revision: KubeObject) => Number(labelOf(revision, 'version'));
  const [latest] = revisions.toSorted((a, b) => numberOf(b) - numberOf(a));
  return latest !== undefined && labelOf(latest, 'status') !== 'uninstalled';
}

/** Some objects are there before any install: the cluster makes them, or releases share them. */
function showsEarlierInstall({ name }: Session, { ref, before }: Step): boolean {
  if (before === null || stageOf(ref) === STAGE.foundation) return false;
  if (isKind(ref, 'ServiceAccount') && ref.name === 'default') return false;
  return ref.namespace === name.namespace || otherReleasesOf(before, name).length === 0;
}
