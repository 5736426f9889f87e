import { ApiError } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';
import { NAMESPACES, type Address } from '../kube/resource.ts';
import { withValue } from '../model/json.ts';
import { ANNOTATION, fieldManager, releaseLabel, type ReleaseName } from '../model/names.ts';
import type { KubeObject } from '../model/object.ts';
import { Health } from './health/health.ts';
import { CREATE_ONLY } from './plan/decide.ts';
import { isNamespaceMissing } from './plan/prerequisites.ts';
import type { Session } from './session.ts';

/** Owns the mark alone, so that no apply of the release removes it. */
const MARK_MANAGER = 'landfall';

export function homeAddress({ namespace }: ReleaseName): Address {
  return { resource: NAMESPACES, namespace: null, name: namespace };
}

/** The release's namespace. Undefined where it may not be read, and is then taken to exist. */
export async function readHome(
  client: KubeClient,
  name: ReleaseName,
): Promise<KubeObject | null | undefined> {
  try {
    return await client.get(homeAddress(name));
  } catch (error) {
    if (error instanceof ApiError && error.isForbidden) return undefined;
    throw error;
  }
}

/** Whether a write failed because its namespace is missing or being deleted. */
export function isHomeless(error: unknown): boolean {
  const isTerminating =
    error instanceof ApiError && error.causes.some(({ reason }) => reason === 'NamespaceTerminating');
  return isTerminating || isNamespaceMissing(error);
}

export async function awaitHomeGone(
  { name, run }: Session,
  client: KubeClient,
  home: KubeObject,
): Promise<void> {
  const health = new Health(client, {
    labelSelector: releaseLabel(name),
    manager: fieldManager(name),
    onProgress: run.onProgress,
  });
  try {
    await health.awaitGone(homeAddress(name), home.metadata.uid ?? '');
  } finally {
    health.close();
  }
}

/**
 * Creates the release's namespace, from `body` if the manifests hold it, and marks it as made by `creator`.
 * Resolves to false if someone else was quicker.
 */
export async function createHome(
  client: KubeClient,
  name: ReleaseName,
  creator: string,
  body?: KubeObject,
): Promise<boolean> {
  const address = homeAddress(name);
  const annotations = { [ANNOTATION.createdBy]: creator };
  const bare = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: name.namespace, annotations } };
  try {
    if (body === undefined) {
      await client.create(address, bare, { manager: MARK_MANAGER });
    } else {
      const createOnly = withValue(body, ['metadata', 'resourceVersion'], CREATE_ONLY);
      const { metadata } = await client.apply(address, createOnly, { manager: fieldManager(name) });
      await client.patch(
        address,
        { metadata: { uid: metadata.uid, annotations } },
        { manager: MARK_MANAGER },
      );
    }
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 409) return false;
    throw error;
  }
}
