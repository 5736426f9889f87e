import { refOf, type KubeObject } from '../../../model/object.ts';
import { CLAIM, isKind, NAMESPACE, STATEFUL_SET } from '../../kinds.ts';
import type { Planning } from '../plan.ts';
import { deletesItsClaims, nameOwned, type Claims } from './claims.ts';
import { judgeContainer } from './contents.ts';
import { isAllowed, isContainer, isHome, mayDeleteClaims, whyUntouchable } from './protection.ts';
import { goes, stays, type Limits, type Verdict } from './verdict.ts';

/** Whatever owns something protected is protected as that is, unless its own kind is in `allow-delete`. */
export async function judgeOwner(planning: Planning, live: KubeObject, limits: Limits): Promise<Verdict> {
  const { claims } = limits;
  const { allowDelete } = planning.session.run.options;
  // Allowing StatefulSets says nothing of their claims, which are deleted only if allowed themselves.
  const consent = isKind(live, STATEFUL_SET) ? { apiVersion: 'v1', kind: CLAIM } : live;
  const risk = isAllowed(allowDelete, consent) ? undefined : await claims.riskOfDeleting(live, allowDelete);
  if (risk !== undefined) return stays(`it ${risk}; add ${consent.kind} to \`allow-delete\` to delete it`);
  const spares = await sparesItsClaims(planning, live, claims);
  const reached = await (spares ? claims.lostWith(live) : claims.ownedBy(live));
  const owned = reached.filter((one) => !isPartOf(live, one));
  for (const one of owned) {
    const reason = await whyItMustStay(planning, one, limits);
    if (reason !== undefined) return stays(`it owns ${nameOwned([one])}, which ${reason}`);
  }
  const { fate, notes } = goes(owned.length > 0 ? nameOwned(owned) : undefined);
  return { fate, notes: spares ? ['its claims are kept', ...notes] : notes };
}

/** A Namespace or a CRD takes along what it owns, as well as what it holds. */
export async function judgeOwningContainer(
  planning: Planning,
  live: KubeObject,
  limits: Limits,
): Promise<Verdict> {
  const asContainer = await judgeContainer(planning, live, limits);
  if (asContainer.fate !== 'delete') return asContainer;
  const asOwner = await judgeOwner(planning, live, limits);
  return asOwner.fate === 'delete'
    ? { ...asOwner, notes: [...asContainer.notes, ...asOwner.notes] }
    : asOwner;
}

/** The owner itself, where references form a circle, or what a Namespace has been judged for holding. */
function isPartOf(owner: KubeObject, { metadata }: KubeObject): boolean {
  const isHeld = isKind(owner, NAMESPACE) && metadata.namespace === owner.metadata.name;
  return isHeld || metadata.uid === owner.metadata.uid;
}

/** Whether this is a StatefulSet that has to give up its claims before it is deleted. */
export async function sparesItsClaims(
  { session }: Planning,
  live: KubeObject,
  claims: Claims,
): Promise<boolean> {
  if (!isKind(live, STATEFUL_SET)) return false;
  const owned = await claims.ownedBy(live);
  if (mayDeleteClaims(session.run.options.allowDelete))
    return owned.some((claim) => whyUntouchable(claim, session.name));
  return owned.length > 0 || deletesItsClaims(live);
}

async function whyItMustStay(
  planning: Planning,
  owned: KubeObject,
  limits: Limits,
): Promise<string | undefined> {
  const { client, discovery, session } = planning;
  if (isHome(refOf(owned), session.name)) return "holds the release's record";
  const reason = whyUntouchable(owned, session.name);
  const resource = discovery.find(owned);
  if (reason !== undefined || resource === undefined || !isContainer(owned)) return reason;
  const whole = await client.get({ resource, namespace: null, name: owned.metadata.name });
  const verdict = whole && (await judgeContainer(planning, whole, limits));
  return verdict?.fate === 'stay' ? `is ${verdict.notes.join('; ')}` : undefined;
}
