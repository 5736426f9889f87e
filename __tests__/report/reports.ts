import { isChange, newReport, type Action, type ObjectReport, type Report } from '../../src/model/report.ts';
import type { Page } from '../../src/report/markdown.ts';

export const DIGEST = `sha256:${'3f9a1c07'.repeat(8)}`;

export const PAGE: Page = {
  target: 'shop/shop',
  commit: '4be91d2f0c1a4be91d2f0c1a4be91d2f0c1a4be9',
  runUrl: 'http://127.0.0.1/acme/shop/actions/runs/7',
  environmentUrl: null,
  surface: 'comment',
  maxBytes: 60_000,
};

export function ref(kind: string, name: string) {
  return { apiVersion: 'v1', kind, namespace: 'shop', name };
}

export function change(
  action: Action,
  kind: string,
  name: string,
  fields: Partial<ObjectReport> = {},
): ObjectReport {
  return {
    ...ref(kind, name),
    action,
    outcome: 'planned',
    written: fields.outcome === 'done' && isChange({ action }),
    retries: 0,
    notes: fields.hazards?.map(({ message }) => message) ?? [],
    hazards: [],
    source: null,
    changedPaths: [],
    digest: null,
    unverified: false,
    ...fields,
  };
}

export function report(fields: Partial<Report> = {}): Report {
  return newReport({ result: 'planned', mode: 'plan', release: 'shop', namespace: 'shop', ...fields });
}

/** One of each action, with a restart and a takeover. */
export function shopChanges(outcome: ObjectReport['outcome'] = 'planned'): ObjectReport[] {
  return [
    change('unchanged', 'Service', 'untouched'),
    change('create', 'Service', 'search', {
      diff: { before: null, after: { spec: { ports: [{ port: 9200 }] } } },
    }),
    change('update', 'ConfigMap', 'web-config', {
      changedPaths: ['data.CURRENCY'],
      diff: { before: { data: { CURRENCY: 'EUR' } }, after: { data: { CURRENCY: 'CHF' } } },
    }),
    change('update', 'Deployment', 'web', {
      hazards: [
        { kind: 'restart', message: 'restarts: ConfigMap web-config changed' },
        { kind: 'takeover', message: 'takes spec.replicas from kubectl-edit' },
      ],
    }),
    change('recreate', 'Job', 'migrate', { notes: ['spec.template is immutable'] }),
    change('delete', 'Service', 'legacy'),
  ].map((object) => ({ ...object, outcome, written: outcome === 'done' && isChange(object) }));
}

/** An update whose diff counts how often it is read. */
export function lazyChange(name: string, reads: { count: number }): ObjectReport {
  return Object.defineProperty(change('update', 'ConfigMap', name, { changedPaths: ['data.key'] }), 'diff', {
    enumerable: true,
    get() {
      reads.count++;
      return { before: { data: { key: 'old' } }, after: { data: { key: 'new' } } };
    },
  });
}

export const CRASH = {
  object: ref('Deployment', 'web'),
  message: 'Container web of pod web-7d9f keeps crashing (exit code 1).',
  advice: 'Fix the image, or set rollback-on-failure.',
  evidence: ['BackOff: restarting failed container'],
  log: 'starting\npanic: no database\n',
};
