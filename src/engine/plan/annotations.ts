import { formatPath, mapAt } from '../../model/json.ts';
import type { Manifest } from '../../model/manifest.ts';
import { ANNOTATION, recordName, type ReleaseName } from '../../model/names.ts';
import { annotationOf, type KubeObject, type ObjectRef } from '../../model/object.ts';
import type { Problem } from '../../model/problem.ts';
import { isKind } from '../kinds.ts';
import { parseDependency, splitList } from './restart/dependencies.ts';

const isFlag = (value: string) => /^(true|false)$/i.test(value.trim());
const FLAG = { valid: isFlag, expected: '"true" or "false"' };
const WAVE = { valid: (value: string) => /^\s*[-+]?\d{1,9}\s*$/.test(value), expected: 'a whole number' };

const RULES = new Map<string, { valid: (value: string) => boolean; expected: string }>([
  [ANNOTATION.restart, FLAG],
  [ANNOTATION.recreate, FLAG],
  [ANNOTATION.prune, FLAG],
  [ANNOTATION.wait, FLAG],
  [ANNOTATION.wave, WAVE],
  ['argocd.argoproj.io/sync-wave', WAVE],
  [
    ANNOTATION.restartOn,
    {
      valid: (value) => splitList(value).every((item) => parseDependency(item, '') !== undefined),
      expected:
        'any of configmap/[namespace/]name, secret/[namespace/]name, api/<group> and kubernetes-version, by commas',
    },
  ],
]);

/** A `"true"` or `"false"` annotation, in any case. Undefined for anything else. */
export function flagOf(object: KubeObject, annotation: string): boolean | undefined {
  return parseFlag(annotationOf(object, annotation));
}

export function parseFlag(value: string | undefined): boolean | undefined {
  return value !== undefined && isFlag(value) ? value.trim().toLowerCase() === 'true' : undefined;
}

/** A misspelt `prune: "false"` would end in a delete, so what is meant for Landfall has to be understood. */
export function annotationProblems(manifest: Manifest, ref: ObjectRef, name: ReleaseName): Problem[] {
  const problems: Problem[] = [];
  for (const [key, value] of Object.entries(mapAt(manifest.object, 'metadata', 'annotations'))) {
    const complaint = typeof value === 'string' ? complaintAbout(key, value) : undefined;
    if (complaint === undefined) continue;
    const path = ['metadata', 'annotations', key];
    problems.push({ ...complaint, place: manifest.locate(path), object: ref, field: formatPath(path) });
  }
  const isRecordKind = isKind(ref, 'Secret', 'Lease.coordination.k8s.io');
  if (isRecordKind && ref.namespace === name.namespace && ref.name === recordName(name)) {
    problems.push({
      place: manifest.place,
      object: ref,
      message: "Landfall keeps this release's record and lock under that name.",
      advice: 'Rename it, or leave it out if it was exported from the cluster.',
    });
  }
  return problems;
}

function complaintAbout(key: string, value: string): Problem | undefined {
  const rule = RULES.get(key);
  if (rule !== undefined) {
    if (rule.valid(value)) return undefined;
    return { message: `${JSON.stringify(value)} is not valid.`, advice: `Use ${rule.expected}.` };
  }
  if (!key.startsWith('landfall.deploy/') || Object.values<string>(ANNOTATION).includes(key))
    return undefined;
  const known = [...RULES.keys()].filter((other) => other.startsWith('landfall.deploy/'));
  return { message: 'Landfall has no such annotation.', advice: `Use one of ${known.join(', ')}.` };
}
