import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pLimit from 'p-limit';
import { uniqueName } from '../../__tests__/support/cluster.ts';
import { deployment } from '../../__tests__/support/objects.ts';
import { numberAt, textAt, type Json } from '../../src/model/json.ts';
import { landfallRound } from './compare.ts';
import {
  describeSample,
  median,
  medianRound,
  printTable,
  ratio,
  repeat,
  type Round,
  type StepName,
} from './figures.ts';
import { onOwnCluster, type Rig, type Settings } from './rig.ts';

const DELAY_MS = 50;

const cells = (round: Round) => (step: StepName) => describeSample(round[step]);

/** On a new control plane each time, since one round leaves it with tens of thousands of objects. */
async function measure(settings: Settings, round: (rig: Rig) => Promise<Round>): Promise<Round> {
  return medianRound(await repeat(settings.runs, () => onOwnCluster(settings, DELAY_MS, round)));
}

export async function largeRelease(settings: Settings): Promise<void> {
  const ofServices = (count: number) =>
    measure(settings, async (rig) => landfallRound(rig, await rig.cluster.newNamespace(), count));
  const [small, large] = [await ofServices(100), await ofServices(1000)];
  printTable(`Size, ${DELAY_MS} ms away`, [
    ['500 objects', cells(small)],
    ['5,000 objects', cells(large)],
    ['Time of 5,000 over 500', (step) => ratio(large[step], small[step])],
  ]);
}

export async function manyNamespaces(settings: Settings): Promise<void> {
  const round = await measure(settings, async (rig) =>
    landfallRound(rig, await rig.cluster.newNamespace(), 200, {
      spread: { prefix: uniqueName('spread'), namespaces: 200 },
    }),
  );
  printTable(`${DELAY_MS} ms away`, [['1,200 objects over 200 namespaces', cells(round)]]);
}

export async function crowdedNamespace(settings: Settings): Promise<void> {
  const round = await measure(settings, async (rig) => {
    const namespace = await rig.cluster.newNamespace();
    await pLimit(16).map(Array(10_000).keys(), (index) =>
      rig.cluster.must('POST', `/api/v1/namespaces/${namespace}/secrets`, {
        metadata: { name: `theirs-${index}` },
        stringData: { token: String(index).repeat(200) },
      }),
    );
    return landfallRound(rig, namespace);
  });
  printTable(`${DELAY_MS} ms away`, [['500 objects beside 10,000 foreign Secrets', cells(round)]]);
}

export async function corpusSets(settings: Settings): Promise<void> {
  const corpus = process.env.LANDFALL_CORPUS;
  if (corpus === undefined) {
    console.log(
      '\nargo-cd and kube-prometheus are left out: LANDFALL_CORPUS names no folder that holds them.',
    );
    return;
  }
  const ofSet = (set: string, namespace: string) =>
    measure(settings, async (rig) => {
      const apply = rig.landfall('apply', namespace, join(corpus, set));
      return {
        first: await rig.timeLandfall(/\d+ created/, apply),
        again: await rig.timeLandfall(/unchanged|no changes/i, apply),
      };
    });
  printTable(`${DELAY_MS} ms away`, [
    ['argo-cd', cells(await ofSet('argo-cd', 'argocd'))],
    ['kube-prometheus', cells(await ofSet('kube-prometheus', 'monitoring'))],
  ]);
}

/** How long after the last Deployment is ready, as a watch with no delay sees it, the process has ended. */
export async function healthWait(settings: Settings): Promise<void> {
  const count = 200;
  const lags = await onOwnCluster(settings, DELAY_MS, (rig) =>
    repeat(settings.runs, async () => {
      const namespace = await rig.cluster.newNamespace();
      const manifests = rig.file(
        Array.from({ length: count }, (_, index) => deployment(`web-${index}`) as Json),
      );
      const [readyAt, endedAt] = await Promise.all([
        whenAllReady(rig, namespace, count),
        rig
          .timeLandfall(/200 created/, rig.landfall('apply', namespace, manifests, { wait: true }))
          .then(() => performance.now()),
      ]);
      return (endedAt - readyAt) / 1000;
    }),
  );
  console.log(
    `\nA deploy of ${count} Deployments, ${DELAY_MS} ms away, ends ${median(lags).toFixed(2)} s after the last is ready.`,
  );
}

async function whenAllReady({ cluster }: Rig, namespace: string, count: number): Promise<number> {
  const events = await cluster.stream(
    `/apis/apps/v1/namespaces/${namespace}/deployments?watch=true&resourceVersion=0`,
  );
  const ready = new Set<string | undefined>();
  for await (const line of createInterface({ input: events })) {
    const event = JSON.parse(line) as Json;
    if (numberAt(event, 'object', 'status', 'availableReplicas') === 1)
      ready.add(textAt(event, 'object', 'metadata', 'name'));
    if (ready.size === count) break;
  }
  events.destroy();
  if (ready.size < count) throw new Error('The watch ended before every Deployment was ready.');
  return performance.now();
}
