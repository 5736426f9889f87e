import type { AdminApi } from './admin-api.ts';
import { eventually } from './eventually.ts';

interface Rule {
  verbs: string[];
  apiGroups?: string[];
  resources?: string[];
  resourceNames?: string[];
  nonResourceURLs?: string[];
}

export interface Permissions {
  /** Where `rules` hold. It has to exist. */
  namespace?: string;
  rules?: Rule[];
  clusterRules?: Rule[];
}

const RBAC = 'rbac.authorization.k8s.io';
const ACCOUNTS = '/api/v1/namespaces/default/serviceaccounts';

/** Creates a service account in `default`, and resolves to its token once its permissions are in force. */
export async function createIdentity(
  admin: AdminApi,
  name: string,
  { namespace, rules = [], clusterRules = [] }: Permissions,
): Promise<string> {
  if (rules.length > 0 && namespace === undefined) throw new Error('`rules` need a `namespace`.');
  await admin.must('POST', ACCOUNTS, { metadata: { name } });
  await grant(admin, name, rules, namespace);
  await grant(admin, name, clusterRules, undefined);
  const issued = await admin.must('POST', `${ACCOUNTS}/${name}/token`, { spec: { expirationSeconds: 7200 } });
  return issued.status.token;
}

async function grant(admin: AdminApi, name: string, rules: Rule[], namespace: string | undefined) {
  const [first] = rules;
  if (first === undefined) return;
  const kind = namespace === undefined ? 'ClusterRole' : 'Role';
  const roles = `/apis/${RBAC}/v1/${namespace === undefined ? 'clusterrole' : `namespaces/${namespace}/role`}`;
  await admin.must('POST', `${roles}s`, { metadata: { name }, rules });
  await admin.must('POST', `${roles}bindings`, {
    metadata: { name },
    roleRef: { apiGroup: RBAC, kind, name },
    subjects: [{ kind: 'ServiceAccount', namespace: 'default', name }],
  });
  const spec = { user: `system:serviceaccount:default:${name}`, ...attemptAllowedBy(first, namespace) };
  await eventually(async () => {
    const review = await admin.must('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec });
    return review.status.allowed;
  });
}

function attemptAllowedBy(rule: Rule, namespace: string | undefined) {
  const verb = rule.verbs[0];
  if (rule.nonResourceURLs) return { nonResourceAttributes: { verb, path: rule.nonResourceURLs[0] } };
  const [resource, subresource] = rule.resources?.[0]?.split('/') ?? [];
  const [group, name] = [rule.apiGroups?.[0], rule.resourceNames?.[0]];
  return { resourceAttributes: { verb, namespace, group, resource, subresource, name } };
}
