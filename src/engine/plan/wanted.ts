import type { Discovery } from '../../kube/discovery.ts';
import type { Address, Resource } from '../../kube/resource.ts';
import { ignoredPointers, parseIgnoredField } from '../../model/ignored-field.ts';
import { jsonEqual, withValue } from '../../model/json.ts';
import type { Manifest } from '../../model/manifest.ts';
import { ANNOTATION, type ReleaseName } from '../../model/names.ts';
import { annotationOf, groupKindOf, groupOf, keyOf, refOf } from '../../model/object.ts';
import type { KubeObject, ObjectRef } from '../../model/object.ts';
import { describePlace, Failure, problemsOf, type Problem } from '../../model/problem.ts';
import { CRD, isKind, kindDefinedBy, namespaceRef, resourceDefinedBy, versionsServedBy } from '../kinds.ts';
import { keyedDigest } from '../release/key.ts';
import { annotationProblems } from './annotations.ts';
import { hookOf, type Hook } from './hooks.ts';
import { withoutPointers, type Pointer } from './pointers.ts';

/** A manifest, with its place in this cluster and in the order of the deploy. */
export interface Wanted {
  key: string;
  ref: ObjectRef;
  manifest: Manifest;
  /** The manifest's object, with a namespace exactly if its kind has one. */
  object: KubeObject;
  address: Address;
  /** Where it can be read before this run's CRDs arrive: at another version, or nowhere. */
  readable: Address | null;
  /** The key of its CRD, if that is in the release. */
  definition: string | null;
  ignored: Pointer[];
  /** Keyed, and blind to ignored fields, which a chart may generate anew each time. */
  manifestDigest: string;
  wave: number;
  hook: Hook | null;
}

interface Setting {
  name: ReleaseName;
  discovery: Discovery;
  recordKey: string;
  ignoreFields: readonly string[];
}

/** Hooks that never run are only `dormant`. What cannot be placed is left out, and has a problem instead. */
export function resolveWanted(
  manifests: readonly Manifest[],
  { name, discovery, recordKey, ignoreFields }: Setting,
): { wanted: Map<string, Wanted>; dormant: Set<string>; problems: Problem[] } {
  const crds = manifests.map(({ object }) => object).filter((object) => isKind(object, CRD));
  const definitions = new Map(crds.map((crd) => [kindDefinedBy(crd), crd]));
  const ignoredFields = ignoreFields.map(parseIgnoredField);
  const wanted = new Map<string, Wanted>();
  const dormant = new Set<string>();
  const problems: Problem[] = [];
  for (const manifest of manifests) {
    const wave = waveOf(manifest.object);
    const hook = hookOf(manifest.object, wave);
    if (hook?.moments.length === 0) {
      // Its kind need not be served, so either scope counts.
      for (const namespace of [null, manifest.object.metadata.namespace ?? name.namespace])
        dormant.add(keyOf({ ...refOf(manifest.object), namespace }));
      continue;
    }
    try {
      const crd = definitions.get(groupKindOf(manifest.object));
      const resource = resourceFor(manifest.object, discovery, crd);
      const namespace = resource.namespaced ? (manifest.object.metadata.namespace ?? name.namespace) : null;
      const object = withValue(manifest.object, ['metadata', 'namespace'], namespace ?? undefined);
      const ref = refOf(object);
      const key = keyOf(ref);
      const served = discovery.find(ref) ?? discovery.versionsOf(ref)[0];
      const ignored = ignoredPointers(ignoredFields, ref);
      checkUnique(object, wanted.get(key));
      problems.push(...annotationProblems(manifest, ref, name));
      wanted.set(key, {
        key,
        ref,
        manifest,
        object,
        address: { resource, namespace, name: ref.name },
        readable: served ? { resource: served, namespace, name: ref.name } : null,
        definition: crd ? keyOf(refOf(crd)) : null,
        ignored,
        manifestDigest: keyedDigest(recordKey, withoutPointers(object, ignored)),
        wave,
        hook,
      });
    } catch (error) {
      const where = { place: manifest.place, object: refOf(manifest.object) };
      problems.push(...problemsOf(error).map((problem) => ({ ...where, ...problem })));
    }
  }
  bringFoundationsForward(wanted);
  if (dormant.size > 0 && wanted.size === 0 && problems.length === 0) {
    problems.push({
      message: 'The input is empty: it holds only hooks that never run.',
      advice: 'Check `manifests` and `chart`. To remove a release, use `destroy`.',
    });
  }
  return { wanted, dormant, problems };
}

/** Keyed digest of a whole release, whatever the order of its files. */
export function contentDigestOf(wanted: ReadonlyMap<string, Wanted>, recordKey: string): string {
  return keyedDigest(recordKey, [...wanted.values()].map(({ manifestDigest }) => manifestDigest).sort());
}

function waveOf(object: KubeObject): number {
  const wave = annotationOf(object, ANNOTATION.wave) ?? annotationOf(object, 'argocd.argoproj.io/sync-wave');
  return Number.parseInt(wave ?? '', 10) || 0;
}

function resourceFor(object: KubeObject, discovery: Discovery, crd: KubeObject | undefined): Resource {
  const { apiVersion } = object;
  if (crd === undefined) return discovery.find(object) ?? notServed(object, discovery);
  const versions = versionsServedBy(crd);
  if (!versions.includes(apiVersion)) {
    throw new Failure({
      field: 'apiVersion',
      message: `Its CRD in these manifests does not serve ${apiVersion}.`,
      advice: `Use one that it serves: ${versions.join(', ') || 'there is none'}.`,
    });
  }
  return discovery.find(object) ?? resourceDefinedBy(crd, apiVersion);
}

function notServed({ apiVersion, kind }: KubeObject, discovery: Discovery): never {
  if (discovery.staleGroups().includes(groupOf(apiVersion))) {
    throw new Failure({
      message: `The API of ${apiVersion} is registered, but its server does not answer.`,
      advice: 'Find it with `kubectl get apiservices`, and run again when it is available.',
    });
  }
  const similar = discovery.kinds().filter((served) => served.kind.toLowerCase() === kind.toLowerCase());
  const spellings = similar.map((served) => `${served.kind} in ${served.apiVersion}`);
  throw new Failure({
    message: `The cluster does not serve ${kind} in ${apiVersion}.`,
    advice:
      spellings.length > 0
        ? `It serves ${spellings.join(' and ')}.`
        : 'Check the spelling. If it is a custom resource, add its CRD to the manifests or install that first.',
  });
}

/** Reading the files cannot tell that two manifests are one object when only one names the namespace. */
function checkUnique(object: KubeObject, earlier: Wanted | undefined): void {
  if (earlier === undefined || jsonEqual(earlier.object, object)) return;
  throw new Failure({
    message: `It is also given at ${describePlace(earlier.manifest.place)}, with different content.`,
    advice: 'Keep one of the two.',
  });
}

/** A Namespace or CRD goes no later than the first wave that needs it. */
function bringFoundationsForward(wanted: ReadonlyMap<string, Wanted>): void {
  for (const { ref, definition, wave } of wanted.values()) {
    for (const key of [definition, ref.namespace === null ? null : keyOf(namespaceRef(ref.namespace))]) {
      const foundation = key === null ? undefined : wanted.get(key);
      if (foundation) foundation.wave = Math.min(foundation.wave, wave);
    }
  }
}
