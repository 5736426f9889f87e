import { annotationOf, type KubeObject } from '../../model/object.ts';

export type HookPhase = 'pre' | 'post';

export interface Hook {
  /** When it runs. Empty for a test, delete or rollback hook, which never does. */
  moments: { phase: HookPhase; on: 'install' | 'upgrade' | 'both' }[];
  /** Lower goes first. */
  weight: number;
  deleteOnSuccess: boolean;
  deleteOnFailure: boolean;
}

const MOMENTS = new Map<string, Hook['moments'][number]>([
  ['pre-install', { phase: 'pre', on: 'install' }],
  ['pre-upgrade', { phase: 'pre', on: 'upgrade' }],
  ['post-install', { phase: 'post', on: 'install' }],
  ['post-upgrade', { phase: 'post', on: 'upgrade' }],
  ['presync', { phase: 'pre', on: 'both' }],
  ['postsync', { phase: 'post', on: 'both' }],
]);

/** Argo CD's `Sync` and Helm 2's `crd-install` go with the other objects, so they count as no hook. */
const ORDINARY = ['sync', 'crd-install'];

/** Argo CD's annotations win over Helm's, as they do in Argo CD. */
export function hookOf(object: KubeObject, wave: number): Hook | null {
  const argoTypes = wordsOf(object, 'argocd.argoproj.io/hook');
  const types = argoTypes.length > 0 ? argoTypes : wordsOf(object, 'helm.sh/hook');
  if (types.length === 0 || types.some((type) => ORDINARY.includes(type))) return null;
  const policies = ['helm.sh/hook-delete-policy', 'argocd.argoproj.io/hook-delete-policy']
    .flatMap((annotation) => wordsOf(object, annotation))
    .map((policy) => policy.replaceAll('-', ''));
  const weight = Number.parseInt(annotationOf(object, 'helm.sh/hook-weight') ?? '', 10);
  return {
    moments: types.flatMap((type) => MOMENTS.get(type) ?? []),
    weight: Number.isNaN(weight) ? wave : weight,
    deleteOnSuccess: policies.includes('hooksucceeded'),
    deleteOnFailure: policies.includes('hookfailed'),
  };
}

export function phasesOf({ moments }: Hook, install: boolean): HookPhase[] {
  const due = moments.filter(({ on }) => on === 'both' || (on === 'install') === install);
  return [...new Set(due.map(({ phase }) => phase))];
}

/** One run of one hook, as the record names it. */
export function hookRun(phase: HookPhase, key: string): string {
  return `${phase}:${key}`;
}

function wordsOf(object: KubeObject, annotation: string): string[] {
  return (annotationOf(object, annotation) ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((word) => word !== '');
}
