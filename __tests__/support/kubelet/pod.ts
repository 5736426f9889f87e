import type { V1Container, V1ObjectMeta, V1PodSpec, V1PodStatus } from '@kubernetes/client-node';

/** As the API server sends it, with all three parts present. */
export interface Pod {
  metadata: V1ObjectMeta;
  spec: V1PodSpec;
  status: V1PodStatus;
}

export function containersOf({ spec }: Pod): V1Container[] {
  return [...(spec.initContainers ?? []), ...spec.containers];
}
