import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  groupOf
} from "./chunk-QD7R6FRG.js";

// src/manifest/built-in-kinds.ts
var CLUSTER_SCOPED = new Map(
  Object.entries({
    "": ["Namespace", "Node", "PersistentVolume"],
    "admissionregistration.k8s.io": [
      "MutatingAdmissionPolicy",
      "MutatingAdmissionPolicyBinding",
      "MutatingWebhookConfiguration",
      "ValidatingAdmissionPolicy",
      "ValidatingAdmissionPolicyBinding",
      "ValidatingWebhookConfiguration"
    ],
    "apiextensions.k8s.io": ["CustomResourceDefinition"],
    "apiregistration.k8s.io": ["APIService"],
    apps: [],
    autoscaling: [],
    batch: [],
    "certificates.k8s.io": ["CertificateSigningRequest", "ClusterTrustBundle"],
    "coordination.k8s.io": [],
    "discovery.k8s.io": [],
    "flowcontrol.apiserver.k8s.io": ["FlowSchema", "PriorityLevelConfiguration"],
    "networking.k8s.io": ["IngressClass", "IPAddress", "ServiceCIDR"],
    "node.k8s.io": ["RuntimeClass"],
    policy: ["PodSecurityPolicy"],
    "rbac.authorization.k8s.io": ["ClusterRole", "ClusterRoleBinding"],
    "resource.k8s.io": ["DeviceClass", "ResourceSlice"],
    "scheduling.k8s.io": ["PriorityClass"],
    "storage.k8s.io": ["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass"]
  })
);
var CRD = "CustomResourceDefinition.apiextensions.k8s.io";
function isBuiltIn({ apiVersion }) {
  return CLUSTER_SCOPED.has(groupOf(apiVersion));
}
function isKnownClusterScoped({ apiVersion, kind }) {
  return CLUSTER_SCOPED.get(groupOf(apiVersion))?.includes(kind) ?? false;
}

export {
  CRD,
  isBuiltIn,
  isKnownClusterScoped
};
