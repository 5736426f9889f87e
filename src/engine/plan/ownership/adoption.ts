import { valueAt } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import type { Options } from '../../../model/options.ts';
import { isConfiguration } from '../../kinds.ts';
import { SERVER_ANNOTATIONS } from '../content.ts';
import { filterSet, isLeaf, isWithin, nodeAt, union, type FieldSet, type SetPath } from './field-set.ts';
import { fieldsOf, isApplyOf, managedEntries, type ManagedEntry } from './managed-fields.ts';

/** Who owns an object's fields, once we have taken over from those who deployed it before. */
export interface Ownership {
  ours: ManagedEntry;
  others: ManagedEntry[];
  /** The managers whose fields become ours. While it is empty, the live managedFields stand as they are. */
  inheritsFrom: string[];
}

/** Tools that deployed the whole object, unlike those that edit a field of it. */
const DEPLOYERS = ['kubectl-client-side-apply', 'kubectl-create', 'kubectl-last-applied', 'helm'];

/** Fields that are not a deployer's to remove, even where the server has put them down to one. */
const NEVER_INHERITED: SetPath[] = [
  ['f:status'],
  ['f:metadata', 'f:finalizers'],
  ['f:metadata', 'f:ownerReferences'],
  ...SERVER_ANNOTATIONS.map((key) => ['f:metadata', 'f:annotations', `f:${key}`]),
];

/** Fields that would change the object for the worse by going. They are inherited only once they are declared. */
const INHERITED_IF_DECLARED: SetPath[] = [
  ['f:spec', 'f:replicas'],
  ['f:spec', 'f:volumeName'],
  ['f:spec', 'f:storageClassName'],
  ['f:spec', 'f:template', 'f:metadata', 'f:annotations', 'f:kubectl.kubernetes.io/restartedAt'],
];

/**
 * The server removes a field that leaves a manifest only if nobody else owns it. So what an earlier deployer
 * set has to become ours alone. What is not inherited stays with its manager, which is what keeps it.
 */
export function ownershipAfterAdoption(
  live: KubeObject,
  manifest: KubeObject,
  manager: string,
  options: Pick<Options, 'conflicts' | 'takeOver'>,
): Ownership {
  const entries = managedEntries(live);
  const applied = entries.find((entry) => isApplyOf(manager, entry));
  const isOurs = (path: SetPath) => nodeAt(applied?.fields, path) !== undefined;
  const inherited: ManagedEntry[] = [];
  const others = entries
    .filter((entry) => entry !== applied)
    .map((entry) => {
      const share = shareOf(entry, manager, applied, options);
      if (share === 'none') return entry;
      const inherits = (path: SetPath) => isOurs(path) || (share === 'all' && isInheritable(path, manifest));
      const fields = withDataForStringData(entry.fields, manifest);
      const taken = filterSet(fields, inherits);
      if (isLeaf(taken)) return entry;
      inherited.push({ ...entry, fields: taken });
      return { ...entry, fields: filterSet(fields, (path) => !inherits(path)) };
    });
  const apiVersion = (applied ?? inherited[0] ?? manifest).apiVersion;
  const fields = union(applied?.fields ?? {}, fieldsOf(inherited));
  return {
    ours: { manager, operation: 'Apply', apiVersion, subresource: undefined, time: applied?.time, fields },
    others,
    inheritsFrom: [...new Set(inherited.map((entry) => entry.manager))],
  };
}

/** How much of an entry to inherit: `shared` is only the fields that we hold as well. */
function shareOf(
  entry: ManagedEntry,
  manager: string,
  applied: ManagedEntry | undefined,
  { conflicts, takeOver }: Pick<Options, 'conflicts' | 'takeOver'>,
): 'all' | 'shared' | 'none' {
  if (entry.subresource !== undefined) return 'none';
  if (entry.manager === manager) return 'all';
  if (conflicts === 'fail') return 'none';
  const tool = entry.manager.replace(/\.exe$/, '');
  if (DEPLOYERS.includes(tool) || (tool === 'kubectl' && entry.operation === 'Apply')) return 'all';
  if (entry.manager === 'before-first-apply') return 'shared';
  if (!takeOver.includes(entry.manager)) return 'none';
  if (applied === undefined) return 'all';
  // Past the first adoption, one that applied the same fields as we do deployed the object. Any other adds to it.
  const common = filterSet(entry.fields, (path) => nodeAt(applied.fields, path) !== undefined);
  return entry.operation === 'Apply' && !isLeaf(common) ? 'all' : 'shared';
}

function isInheritable(path: SetPath, manifest: KubeObject): boolean {
  if (NEVER_INHERITED.some((never) => isWithin(path, never))) return false;
  const isData = isConfiguration(manifest) && ['f:data', 'f:binaryData', 'f:type'].includes(path[0] ?? '');
  if (!isData && !INHERITED_IF_DECLARED.some((guarded) => isWithin(path, guarded))) return true;
  return valueAt(manifest, ...path.map((element) => element.slice(2))) !== undefined;
}

/** An apply of `stringData` is put down to that field, though it is `data` that the values end up in. */
function withDataForStringData(fields: FieldSet, manifest: KubeObject): FieldSet {
  const { 'f:stringData': stringData, ...rest } = fields;
  return stringData === undefined || !isConfiguration(manifest)
    ? fields
    : union(rest, { 'f:data': stringData });
}
