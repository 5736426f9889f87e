import { groupOf, type KubeObject } from '../model/object.ts';

/** Every API group of Kubernetes itself, with its cluster-scoped kinds. */
const CLUSTER_SCOPED = new Map<string, string[]>(
  Object.entries({
    '': ['Namespace', 'Node', 'PersistentVolume'],
    'admissionregistration.k8s.io': [
      'MutatingAdmissionPolicy',
      'MutatingAdmissionPolicyBinding',
      'MutatingWebhookConfiguration',
      'ValidatingAdmissionPolicy',
      'ValidatingAdmissionPolicyBinding',
      'ValidatingWebhookConfiguration',
    ],
    'apiextensions.k8s.io': ['CustomResourceDefinition'],
    'apiregistration.k8s.io': ['APIService'],
    apps: [],
    autoscaling: [],
    batch: [],
    'certificates.k8s.io': ['CertificateSigningRequest', 'ClusterTrustBundle'],
    'coordination.k8s.io': [],
    'discovery.k8s.io': [],
    'flowcontrol.apiserver.k8s.io': ['FlowSchema', 'PriorityLevelConfiguration'],
    'networking.k8s.io': ['IngressClass', 'IPAddress', 'ServiceCIDR'],
    'node.k8s.io': ['RuntimeClass'],
    policy: ['PodSecurityPolicy'],
    'rbac.authorization.k8s.io': ['ClusterRole', 'ClusterRoleBinding'],
    'resource.k8s.io': ['DeviceClass', 'ResourceSlice'],
    'scheduling.k8s.io': ['PriorityClass'],
    'storage.k8s.io': ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment', 'VolumeAttributesClass'],
  }),
);

export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';

export function isBuiltIn({ apiVersion }: Pick<KubeObject, 'apiVersion'>): boolean {
  return CLUSTER_SCOPED.has(groupOf(apiVersion));
}

/** False for every custom kind, whose scope only the cluster knows. */
export function isKnownClusterScoped({ apiVersion, kind }: KubeObject): boolean {
  return CLUSTER_SCOPED.get(groupOf(apiVersion))?.includes(kind) ?? false;
}
