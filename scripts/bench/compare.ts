import { join } from 'node:path';
import { services, type Variation } from '../../__tests__/support/services.ts';
import { PROJECT_ROOT, toolPath, WITH_TYPESCRIPT } from '../../__tests__/support/tools.ts';
import { writeFiles } from '../../__tests__/support/workspace.ts';
import type { Json } from '../../src/model/json.ts';
import {
  describeSample,
  medianRound,
  printTable,
  ratio,
  repeat,
  type Round,
  type StepName,
} from './figures.ts';
import { onOwnCluster, type Command, type Rig, type Settings } from './rig.ts';

const SERVICES = 100;
const PROCESSES = 16;

type Contender = (rig: Rig, namespace: string) => Promise<Round>;

/** Pods are created, but the stand-in kubelet leaves them alone: on a real cluster it would not share our cores. */
export function benchObjects(count: number, variation: Variation = {}): Json[] {
  return services(count, { replicas: 1, podAnnotations: { 'test/manual': '' }, ...variation }) as Json[];
}

export async function landfallRound(
  rig: Rig,
  namespace: string,
  count = SERVICES,
  variation: Variation = {},
): Promise<Round> {
  const apply = rig.landfall('apply', namespace, rig.file(benchObjects(count, variation)));
  const plan = rig.landfall('plan', namespace, rig.file(benchObjects(count, { ...variation, changed: 5 })));
  return {
    first: await rig.timeLandfall(/\d+ created/, apply),
    again: await rig.timeLandfall(/unchanged|no changes/i, apply),
    plan: await rig.timeLandfall(/10 to update/, plan),
  };
}

function kubectlRound(processes: number): Contender {
  return async (rig, namespace) => {
    const commands = (verb: string, objects: Json[]): Command[] =>
      Array.from({ length: processes }, (_, part) => ({
        program: toolPath('kubectl'),
        args: [
          verb,
          '--server-side',
          '-n',
          namespace,
          '-f',
          rig.file(objects.filter((_one, index) => index % processes === part)),
        ],
        exits: verb === 'diff' ? [0, 1] : [0],
      }));
    const apply = commands('apply', benchObjects(SERVICES));
    return {
      first: await rig.time(...apply),
      again: await rig.time(...apply),
      plan: await rig.time(...commands('diff', benchObjects(SERVICES, { changed: 5 }))),
    };
  };
}

const helmRound: Contender = async (rig, namespace) => {
  writeFiles(rig.folder, { 'chart/Chart.yaml': 'apiVersion: v2\nname: bench\nversion: 1.0.0\n' });
  rig.file(benchObjects(SERVICES), 'chart/templates/all.yaml');
  const command = {
    program: toolPath('helm'),
    args: ['upgrade', '--install', 'bench', './chart', '-n', namespace],
  };
  return { first: await rig.time(command), again: await rig.time(command) };
};

/** The least that each step can cost. It times its own requests, without its start-up. */
const floorRound: Contender = async (rig, namespace) => {
  const { proxy, cluster, folder } = rig;
  writeFiles(folder, {
    'floor.json': { ...cluster, server: proxy.server, namespace, objects: benchObjects(SERVICES) },
  });
  const time = async (step: StepName) => {
    const args = [
      ...WITH_TYPESCRIPT,
      join(PROJECT_ROOT, 'scripts/bench/floor.ts'),
      join(folder, 'floor.json'),
      step,
    ];
    const { stdout, requests } = await rig.time({ program: process.execPath, args });
    return { seconds: Number(stdout), requests, megabytes: 0 };
  };
  return { first: await time('first'), again: await time('again'), plan: await time('plan') };
};

const CONTENDERS: [string, string, Contender][] = [
  ['landfall', 'Landfall', (rig, namespace) => landfallRound(rig, namespace)],
  ['kubectl', 'kubectl', kubectlRound(1)],
  ['split', `kubectl in ${PROCESSES} processes`, kubectlRound(PROCESSES)],
  ['helm', 'Helm', helmRound],
  ['floor', 'Bare requests', floorRound],
];

/** Landfall beside kubectl, Helm and bare requests, on 500 objects. They take turns, so that all meet the same server. */
export async function compare(settings: Settings): Promise<void> {
  const contenders = CONTENDERS.filter(([id]) => settings.only?.includes(id) ?? true);
  for (const delay of settings.delays) {
    const turns = await onOwnCluster(settings, delay, (rig) =>
      repeat(settings.runs, async () => {
        const rounds: Round[] = [];
        for (const [, , contender] of contenders)
          rounds.push(await contender(rig, await rig.cluster.newNamespace()));
        return rounds;
      }),
    );
    const results = contenders.map(([id, name], index) => ({
      id,
      name,
      round: medianRound(turns.map((turn) => turn[index] ?? {})),
    }));
    const ours = results.find(({ id }) => id === 'landfall')?.round;
    const rivals = results.filter(({ id }) => ours && id !== 'landfall' && id !== 'floor');
    printTable(`500 objects, ${delay} ms away`, [
      ...results.map(({ name, round }): [string, (step: StepName) => string] => [
        name,
        (step) => describeSample(round[step]),
      ]),
      ...rivals.map(({ name, round }): [string, (step: StepName) => string] => [
        `Faster than ${name}`,
        (step) => ratio(round[step], ours?.[step]),
      ]),
    ]);
  }
}
