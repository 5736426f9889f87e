import type { Sighting } from '../../kube/watch/object-cache.ts';
import { compareVersions } from '../../kube/watch/resource-version.ts';
import { hasEnded, judge, runsToAnEnd } from './judge.ts';
import { pending, type Judgement } from './judgement.ts';
import type { HealthTarget } from './verdict.ts';

/** The judgement where what the cache holds under a target's name is not that object, alive and up to date. */
export function judgeAbsence(
  { address, uid, expected }: HealthTarget,
  sighting: Sighting | undefined,
): Judgement | undefined {
  const version = sighting?.object.metadata.resourceVersion;
  const lags =
    compareVersions(version, expected?.metadata.resourceVersion) < 0 &&
    !(sighting?.gone && sighting.object.metadata.uid === uid);
  if (sighting?.inDoubt || lags) return pending('waiting for news of it');

  if (sighting && sighting.object.metadata.uid !== uid) {
    return {
      state: 'failed',
      message: 'It was deleted and created again by someone else.',
      advice: 'Find out what else manages it, then deploy again.',
    };
  }
  if (sighting && !sighting.gone) return undefined;
  const last = sighting && judge(sighting.object);
  if (last && hasEnded(sighting.object, last)) return last;
  return runsToAnEnd(address.resource)
    ? {
        state: 'failed',
        message: 'It was removed before its outcome was seen.',
        advice: 'Deploy again to run it again. If it sets ttlSecondsAfterFinished, raise that.',
      }
    : {
        state: 'failed',
        message: "It was deleted, or lost the release's label, before it was seen to be healthy.",
        advice: 'Find out what else manages it, then deploy again.',
      };
}
