import { releaseLabel, type ReleaseName } from '../../../model/names.ts';
import { describeObject, groupKindOf, labelOf, refOf } from '../../../model/object.ts';
import type { KubeObject, ObjectRef } from '../../../model/object.ts';
import { CLAIM, isKind, kindDefinedBy, NAMESPACE } from '../../kinds.ts';
import { RECORD_LABEL } from '../../release/own-objects.ts';
import { nameFields } from '../ownership/conflicts.ts';
import type { Planning } from '../plan.ts';
import { nameOwned, type Claims } from './claims.ts';
import { holdingsOf } from './holdings.ts';
import { ownersOf } from './owners.ts';
import { mayDeleteClaims, whyUntouchable } from './protection.ts';
import { goes, stays, type Limits, type Verdict } from './verdict.ts';

const IN_EVERY_NAMESPACE = ['ServiceAccount/default', 'ConfigMap/kube-root-ca.crt'];

/** A Namespace or a CRD goes only if all that it holds may. What cannot be seen into stays. */
export async function judgeContainer(
  planning: Planning,
  container: KubeObject,
  { staying, claims }: Limits,
): Promise<Verdict> {
  const namespace = isKind(container, NAMESPACE) ? container.metadata.name : null;
  const isDefined = (typed: Pick<ObjectRef, 'apiVersion' | 'kind'>) =>
    groupKindOf(typed) === kindDefinedBy(container);
  const ours = staying.find((ref) => (namespace === null ? isDefined(ref) : ref.namespace === namespace));
  if (ours) return stays(`it holds ${describeObject(ours)}, which stays`);
  const items = await holdingsOf(planning, container);
  if (typeof items === 'string') return stays(items);
  for (const item of items) {
    // The claims of a Namespace are among its items, so only a CRD's have to be looked for.
    const reason =
      whyPrecious(planning, item) ?? (namespace === null && (await ownedAtRisk(planning, item, claims)));
    if (reason) return stays(`it holds ${describeObject(refOf(item))}, which ${reason}`);
  }
  const strays = items.filter((item) => isStray(item, planning.session.name));
  const names = strays.map((item) => describeObject(refOf(item)));
  return goes(names.length > 0 ? `what no release holds: ${nameFields(names)}` : undefined);
}

function whyPrecious({ session: { name, run } }: Planning, item: KubeObject): string | undefined {
  const recordOf = labelOf(item, RECORD_LABEL);
  const isOurRecord = recordOf === name.release && item.metadata.namespace === name.namespace;
  if (recordOf !== undefined && !isOurRecord)
    return `belongs to the release ${item.metadata.namespace ?? ''}/${recordOf}`;
  const isGuardedClaim = isKind(item, CLAIM) && !mayDeleteClaims(run.options.allowDelete);
  return whyUntouchable(item, name) ?? (isGuardedClaim ? `needs ${CLAIM} in \`allow-delete\`` : undefined);
}

async function ownedAtRisk(
  { session }: Planning,
  item: KubeObject,
  claims: Claims,
): Promise<string | undefined> {
  const untouchable = (await claims.ownedBy(item)).filter((one) => whyUntouchable(one, session.name));
  if (untouchable.length > 0) return `owns ${nameOwned(untouchable)}`;
  return claims.riskOfDeleting(item, session.run.options.allowDelete);
}

/** Made by a person or another tool. What has an owner is named by that owner, and a claim holds data whoever made it. */
function isStray(item: KubeObject, name: ReleaseName): boolean {
  if ([releaseLabel(name), RECORD_LABEL].some((label) => labelOf(item, label) !== undefined)) return false;
  if (IN_EVERY_NAMESPACE.includes(`${groupKindOf(item)}/${item.metadata.name}`)) return false;
  return isKind(item, CLAIM) || ownersOf(item).length === 0;
}
