import { describe, expect, test } from '@jest/globals';
import { judge, needsWaiting } from '../../../src/engine/health/judge.ts';

const is = (type: string, status: string, reason?: string, more = {}) => ({ type, status, reason, ...more });

/** Each row changes the spec and status of a healthy object. What it expects is a state and its words. */
function table(apiVersion: string, kind: string, base: any, rows: [string, any, string][]) {
  describe(kind, () => {
    test.each(rows)('%s', (_, change, expected) => {
      const judgement: any = judge({
        apiVersion,
        kind,
        metadata: { name: 'web', generation: 8, ...change.metadata },
        spec: { ...base.spec, ...change.spec },
        status: change.status === null ? undefined : { ...base.status, ...change.status },
      });
      const words = judgement.status ?? judgement.message ?? judgement.note ?? judgement.weak;
      expect([judgement.state, judgement.completed && 'completed', words].filter(Boolean).join(': ')).toBe(
        expected,
      );
    });
  });
}

const UNOBSERVED = 'pending: waiting for its controller';
const three = {
  observedGeneration: 8,
  replicas: 3,
  updatedReplicas: 3,
  readyReplicas: 3,
  availableReplicas: 3,
};
const none = {
  replicas: undefined,
  updatedReplicas: undefined,
  readyReplicas: undefined,
  availableReplicas: undefined,
};
const deleted = { deletionTimestamp: '2030-01-01T00:00:00Z' };
const available = is('Available', 'True');
const timedOut = is('Progressing', 'False', 'ProgressDeadlineExceeded');

table(
  'apps/v1',
  'Deployment',
  {
    spec: { replicas: 3, progressDeadlineSeconds: 600 },
    status: { ...three, conditions: [available, is('Progressing', 'True', 'NewReplicaSetAvailable')] },
  },
  [
    ['rolled out', {}, 'healthy'],
    ['a healthy generation 7 does not pass for 8', { status: { observedGeneration: 7 } }, UNOBSERVED],
    ['no status', { status: null }, UNOBSERVED],
    ['half updated', { status: { updatedReplicas: 2 } }, 'pending: 2/3 updated'],
    ['a pod unready', { status: { readyReplicas: 2 } }, 'pending: 2/3 ready'],
    ['an old ready pod is no progress', { status: { replicas: 4 } }, 'pending: 2/3 ready'],
    ['within minReadySeconds', { status: { availableReplicas: 1 } }, 'pending: 1/3 available'],
    ['an old pod left', { status: { replicas: 4, readyReplicas: 4 } }, 'pending: 1 old pod left'],
    ['not available', { status: { conditions: [] } }, 'pending: not available'],
    ['not declared finished', { status: { conditions: [available] } }, 'pending: finishing its rollout'],
    [
      'no deadline, so no such declaration',
      { spec: { progressDeadlineSeconds: 2147483647 }, status: { conditions: [available] } },
      'healthy',
    ],
    ['scaled to zero', { spec: { replicas: 0 }, status: none }, 'healthy'],
    ['replicas left out mean one', { spec: { replicas: undefined }, status: none }, 'pending: 0/1 updated'],
    [
      'deadline passed',
      { status: { conditions: [timedOut] } },
      'failed: It passed its progress deadline: ProgressDeadlineExceeded',
    ],
    [
      "an earlier generation's deadline",
      { status: { observedGeneration: 7, conditions: [timedOut] } },
      UNOBSERVED,
    ],
    [
      'paused mid-change',
      { spec: { paused: true }, status: { updatedReplicas: 0 } },
      'healthy: paused: changes do not roll out until it is resumed',
    ],
    ['terminating', { metadata: deleted }, 'pending: being deleted'],
  ],
);

const partition = (partition: number) => ({ updateStrategy: { rollingUpdate: { partition } } });
const onDelete = { updateStrategy: { type: 'OnDelete' } };

table('apps/v1', 'StatefulSet', { spec: { replicas: 3 }, status: three }, [
  ['rolled out', {}, 'healthy'],
  ['generation not observed', { status: { observedGeneration: 7 } }, UNOBSERVED],
  ['a pod unready', { status: { readyReplicas: 2 } }, 'pending: 2/3 ready'],
  ['all ready, one still old', { status: { updatedReplicas: 2 } }, 'pending: 2/3 updated'],
  [
    'within minReadySeconds',
    { spec: { minReadySeconds: 5 }, status: { availableReplicas: 2 } },
    'pending: 2/3 available',
  ],
  ['scaling down', { spec: { replicas: 1 } }, 'pending: 2 old pods left'],
  [
    'partition reached',
    { spec: partition(2), status: { updatedReplicas: 1 } },
    'healthy: partition 2: 1 of 3 pods run the new revision',
  ],
  ['partition not reached', { spec: partition(1), status: { updatedReplicas: 1 } }, 'pending: 1/2 updated'],
  [
    'partition above the replicas',
    { spec: partition(5), status: { updatedReplicas: 0 } },
    'healthy: partition 5: 0 of 3 pods run the new revision',
  ],
  [
    'OnDelete with old pods',
    { spec: onDelete, status: { updatedReplicas: 0 } },
    'healthy: OnDelete: 3 pods keep the old revision until deleted',
  ],
  [
    'OnDelete with only new pods, unready',
    { spec: onDelete, status: { readyReplicas: 0 } },
    'pending: 0/3 ready',
  ],
]);

const nodes = (count: number) => ({
  desiredNumberScheduled: count,
  currentNumberScheduled: count,
  updatedNumberScheduled: count,
  numberReady: count,
  numberAvailable: count,
});

table('apps/v1', 'DaemonSet', { status: { observedGeneration: 8, ...nodes(2) } }, [
  ['on every node', {}, 'healthy'],
  ['the zeros of a new one', { status: { ...nodes(0), observedGeneration: undefined } }, UNOBSERVED],
  ['no node', { status: nodes(0) }, 'healthy: no node matches it, so it runs no pods'],
  ['a node without it', { status: { currentNumberScheduled: 1 } }, 'pending: 1/2 scheduled'],
  ['half updated', { status: { updatedNumberScheduled: 1 } }, 'pending: 1/2 updated'],
  ['a pod unready', { status: { numberReady: 1 } }, 'pending: 1/2 ready'],
  [
    'OnDelete',
    { spec: onDelete, status: { updatedNumberScheduled: 1 } },
    'healthy: OnDelete: 1 pod keeps the old revision until deleted',
  ],
]);

table('apps/v1', 'ReplicaSet', { spec: { replicas: 3 }, status: { ...three, fullyLabeledReplicas: 3 } }, [
  ['ready', {}, 'healthy'],
  ['a pod unready', { status: { readyReplicas: 2 } }, 'pending: 2/3 ready'],
  ['refused', { status: { conditions: [is('ReplicaFailure', 'True')] } }, 'pending: cannot manage its pods'],
]);

const having = (...conditions: object[]) => ({ status: { conditions } });

table('batch/v1', 'Job', {}, [
  ['merely started', { status: { active: 1, startTime: '2030-01-01T00:00:00Z' } }, 'pending: 0/1 complete'],
  ['part done', { spec: { completions: 5 }, status: { succeeded: 2, failed: 1 } }, 'pending: 2/5 complete'],
  ['complete', having(is('Complete', 'True')), 'healthy: completed'],
  [
    'complete and being removed',
    { ...having(is('Complete', 'True')), metadata: deleted },
    'healthy: completed',
  ],
  [
    'failed',
    having(is('Failed', 'True', 'DeadlineExceeded', { message: 'Too slow' })),
    'failed: It failed: Too slow (DeadlineExceeded)',
  ],
  ['bound to fail', having(is('FailureTarget', 'True')), 'failed: It failed.'],
  [
    'suspended',
    { spec: { suspend: true }, ...having(is('Suspended', 'True')) },
    'healthy: suspended: it does not run until it is resumed',
  ],
  ['just resumed', having(is('Suspended', 'True')), 'pending: 0/1 complete'],
]);

const hook = { annotations: { 'helm.sh/hook': 'pre-install' } };

table('v1', 'Pod', { status: { phase: 'Running', conditions: [is('Ready', 'True')] } }, [
  ['ready', {}, 'healthy'],
  ['unready', having(is('Ready', 'False')), 'pending: not ready'],
  ['pending', { status: { phase: 'Pending' } }, 'pending: starting'],
  ['succeeded', { status: { phase: 'Succeeded' } }, 'healthy: completed'],
  ['failed', { status: { phase: 'Failed', reason: 'Evicted' } }, 'failed: It failed: Evicted'],
  ['a hook has to finish', { metadata: hook, spec: { restartPolicy: 'Never' } }, 'pending: running'],
  ['unless it never can', { metadata: hook, spec: { restartPolicy: 'Always' } }, 'healthy'],
]);

table('v1', 'PersistentVolumeClaim', {}, [
  ['bound', { status: { phase: 'Bound' } }, 'healthy'],
  ['unbound', { status: { phase: 'Pending' } }, 'pending: not bound'],
  ['lost', { status: { phase: 'Lost' } }, 'failed: It has lost its volume.'],
]);

table('v1', 'Service', { spec: { type: 'LoadBalancer', clusterIP: '127.96.0.9' } }, [
  ['a LoadBalancer needs its address', {}, 'pending: no address yet'],
  ['a host name will do', { status: { loadBalancer: { ingress: [{ hostname: 'lb.test' }] } } }, 'healthy'],
  ['another type needs none', { spec: { type: 'NodePort' } }, 'healthy'],
]);

table('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {}, [
  ['new', {}, 'pending: not established'],
  ['installing', having(is('Established', 'False', 'Installing')), 'pending: not established'],
  ['established', having(is('Established', 'True')), 'healthy'],
  [
    'names clash',
    having(is('Established', 'True'), is('NamesAccepted', 'False', 'KindConflict')),
    'failed: Its names were refused: KindConflict',
  ],
  [
    'refused',
    having(is('Established', 'False', 'NotAccepted')),
    'failed: It cannot be established: NotAccepted',
  ],
]);

table('apiregistration.k8s.io/v1', 'APIService', {}, [
  ['new', {}, 'pending: not available'],
  ['no endpoints', having(is('Available', 'False', 'MissingEndpoints')), 'pending: not available'],
  ['available', having(available), 'healthy'],
]);

table(
  'argoproj.io/v1alpha1',
  'Rollout',
  { spec: { replicas: 3 }, status: { ...three, observedGeneration: '8', phase: 'Healthy' } },
  [
    ['healthy, with its generation as text', {}, 'healthy'],
    ['healthy at an earlier generation', { status: { observedGeneration: '7' } }, UNOBSERVED],
    [
      'degraded at an earlier generation',
      { status: { observedGeneration: '7', phase: 'Degraded' } },
      UNOBSERVED,
    ],
    ['no status', { status: null }, UNOBSERVED],
    [
      'its referenced workload not observed',
      {
        metadata: { annotations: { 'rollout.argoproj.io/workload-generation': '3' } },
        status: { workloadObservedGeneration: '2' },
      },
      UNOBSERVED,
    ],
    ['progressing', { status: { phase: 'Progressing', updatedReplicas: 1 } }, 'pending: 1/3 updated'],
    ['under analysis', { status: { phase: 'Progressing' } }, 'pending: progressing'],
    [
      'paused',
      { status: { phase: 'Paused', message: 'CanaryPauseStep' } },
      'healthy: paused (CanaryPauseStep): the rollout is not finished',
    ],
    [
      'degraded',
      { status: { phase: 'Degraded', message: 'RolloutAborted' } },
      'failed: It is degraded: RolloutAborted',
    ],
  ],
);

const [ready, stalled, reconciling] = ['Ready', 'Stalled', 'Reconciling'].map((type) => is(type, 'True')) as [
  object,
  object,
  object,
];

table('example.test/v1', 'Deployment', { status: { observedGeneration: 8 } }, [
  ["a custom kind is not judged by its namesake's rules", having(ready), 'healthy'],
  ['Ready false', having(is('Ready', 'False')), 'pending: not ready'],
  ['Ready unknown', having(is('Ready', 'Unknown')), 'pending: not ready'],
  ['Ready at an earlier generation', { status: { observedGeneration: 7, conditions: [ready] } }, UNOBSERVED],
  ['a condition of an earlier generation', having({ ...ready, observedGeneration: 7 }), UNOBSERVED],
  [
    'Ready at no stated generation',
    { status: { observedGeneration: undefined, conditions: [ready] } },
    'healthy: undated',
  ],
  [
    'a hash for a generation',
    { status: { observedGeneration: '5d8f', conditions: [ready] } },
    'healthy: undated',
  ],
  ['reconciling', having(ready, reconciling), 'pending: reconciling'],
  ['stalled', having(ready, stalled), 'failed: It has stalled.'],
  ['stalled at an earlier generation', having({ ...stalled, observedGeneration: 7 }), UNOBSERVED],
  ['stalled before reconciling', having(stalled, reconciling), 'failed: It has stalled.'],
  ['reconciling before stalled', having(reconciling, stalled), 'pending: reconciling'],
  ['conditions of its own only', having(is('Synced', 'False')), 'healthy'],
  ['no status', { status: null }, 'healthy: silent'],
  ['conditions that are no list', { status: { conditions: 'fine' } }, 'healthy'],
]);

test.each([
  ['v1', 'ConfigMap', false],
  ['v1', 'Namespace', false],
  ['batch/v1', 'CronJob', false],
  ['autoscaling/v2', 'HorizontalPodAutoscaler', false],
  ['networking.k8s.io/v1', 'Ingress', false],
  ['rbac.authorization.k8s.io/v1', 'Role', false],
  ['v1', 'Service', true],
  ['apps/v1', 'Deployment', true],
  ['gateway.networking.k8s.io/v1', 'Gateway', true],
  ['example.test/v1', 'ConfigMap', true],
])('%s %s needs waiting: %s', (apiVersion, kind, expected) => {
  expect(needsWaiting({ apiVersion, kind })).toBe(expected);
});
