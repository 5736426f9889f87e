import { RESTART_MANAGER } from '../../../model/names.ts';
import type { KubeObject } from '../../../model/object.ts';
import type { Options } from '../../../model/options.ts';
import { filterSet, isLeaf, nodeAt, type SetPath } from './field-set.ts';
import { fieldsOf, isApplyOf, managedEntries, type ManagedEntry } from './managed-fields.ts';

type Holder = Pick<ManagedEntry, 'manager' | 'subresource'>;

const DEPLOYERS = ['kubectl-client-side-apply', 'kubectl-create', 'kubectl-last-applied', 'helm'];

/** Tools that write once and go away, so that nothing will fight for a field that is taken from them. */
export function isOneOffTool(manager: string): boolean {
  return /^(kubectl(-.+)?|helm|k9s|before-first-apply)(\.exe)?$/i.test(manager);
}

/** A one-off tool that deployed the whole object, unlike those that edit a field of it. */
export function isDeployer({ manager, operation }: ManagedEntry): boolean {
  const tool = manager.replace(/\.exe$/, '');
  return DEPLOYERS.includes(tool) || (tool === 'kubectl' && operation === 'Apply');
}

/** Whether the `conflicts` policy lets the manager `ours` take a field from its holder. */
export function mayTake(
  { manager, subresource }: Holder,
  ours: string,
  { conflicts, takeOver }: Pick<Options, 'conflicts' | 'takeOver'>,
): boolean {
  if (manager === ours || manager === RESTART_MANAGER || conflicts === 'force') return true;
  // Replicas are sent only where no autoscaler targets the workload, so this one has been removed.
  const isFormerAutoscaler = manager === 'kube-controller-manager' && subresource === 'scale';
  return conflicts === 'auto' && (isOneOffTool(manager) || takeOver.includes(manager) || isFormerAutoscaler);
}

/**
 * The one-off tools whose fields an apply would come to share, as when a manifest catches up with a hotfix.
 * Without that apply the fields never become ours, and taking them out of the manifest would leave them in
 * place. A container's image cannot be taken out.
 */
export function editorsJoined(live: KubeObject, answer: KubeObject, ours: string): string[] {
  const applied = (object: KubeObject) =>
    fieldsOf(managedEntries(object).filter((entry) => isApplyOf(ours, entry)));
  const [before, after] = [applied(live), applied(answer)];
  const isGained = (path: SetPath) =>
    path.at(-1) !== 'f:image' && nodeAt(after, path) !== undefined && nodeAt(before, path) === undefined;
  const joined = managedEntries(live).filter(
    ({ manager, subresource, fields }) =>
      isOneOffTool(manager) && subresource === undefined && !isLeaf(filterSet(fields, isGained)),
  );
  return [...new Set(joined.map(({ manager }) => manager))];
}
