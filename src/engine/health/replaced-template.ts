import { jsonEqual, listAt, mapAt, textAt, withValue, type Json } from '../../model/json.ts';
import { groupKindOf, type KubeObject } from '../../model/object.ts';
import { generationOf, type Judgement } from './judgement.ts';

const ROLLING_KINDS = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps', 'Rollout.argoproj.io'];
const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';
/** Reloader restarts a workload by setting a variable with this prefix. */
const RELOADER_VARIABLE = 'STAKATER_';

/**
 * A failure where `live` no longer has the pod template of `ours`, so that its health would be someone
 * else's. A mere restart, which changes an annotation that is not ours, replaces nothing.
 */
export function judgeReplacement(ours: KubeObject, live: KubeObject, manager: string): Judgement | undefined {
  if (!ROLLING_KINDS.includes(groupKindOf(live)) || generationOf(live) <= generationOf(ours))
    return undefined;
  const annotations = templateOwners(ours)
    .filter((owner) => owner.manager === manager)
    .flatMap(({ fields }) => Object.keys(mapAt(fields, 'f:metadata', 'f:annotations')))
    .map((field) => field.replace(/^f:/, ''))
    .filter((key) => key !== RESTARTED_AT);
  if (jsonEqual(essenceOf(ours, annotations), essenceOf(live, annotations))) return undefined;

  const before = templateOwners(ours);
  const others = templateOwners(live)
    .filter((owner) => owner.manager !== manager && !before.some((earlier) => jsonEqual(earlier, owner)))
    .map((owner) => owner.manager);
  const by = others.length > 0 ? ` by ${[...new Set(others)].join(' and ')}` : '';
  return {
    state: 'failed',
    message: `Its pod template was replaced${by} during the wait, so what runs is not what was deployed.`,
    advice: 'Find out what else writes to it, then deploy again.',
  };
}

function templateOwners(object: KubeObject): { manager: string; fields: Json }[] {
  return listAt(object, 'metadata', 'managedFields')
    .map((entry) => ({
      manager: textAt(entry, 'manager') ?? '',
      fields: mapAt(entry, 'fieldsV1', 'f:spec', 'f:template'),
    }))
    .filter(({ fields }) => Object.keys(fields).length > 0);
}

function essenceOf(workload: KubeObject, annotations: string[]): Json {
  const template = mapAt(workload, 'spec', 'template');
  const containers = listAt(template, 'spec', 'containers').map((container) => ({
    ...mapAt(container),
    env: listAt(container, 'env').filter(
      (variable) => !textAt(variable, 'name')?.startsWith(RELOADER_VARIABLE),
    ),
  }));
  return {
    labels: mapAt(template, 'metadata', 'labels'),
    annotations: annotations.map((key) => textAt(template, 'metadata', 'annotations', key) ?? null),
    spec: withValue(mapAt(template, 'spec'), ['containers'], containers),
  };
}
