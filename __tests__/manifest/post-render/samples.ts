import { deployment, render, secret } from '../rendering.ts';

export const APP = {
  'k8s/app.yaml': [deployment('web', 'app:1'), secret('db', { password: 'hunter2-xyz' })],
};

export function postRender(renderers, options = {}, overrides = {}, files: any = APP) {
  const text = typeof renderers === 'string' ? renderers : JSON.stringify(renderers);
  return render(files, { manifests: 'k8s', 'post-renderers': text, ...options }, overrides);
}

export const shell = (script) => ({ exec: ['sh', '-c', script] });
export const patching = (target, patch) => ({
  kustomize: { patches: [{ target, patch: JSON.stringify(patch) }] },
});
export const named = ({ objects }, name) => objects.find(({ metadata }) => metadata.name === name);

export const FLUX_BLOCK = `  postRenderers:
    - kustomize:
        patches:
          - target:
              version: v1
              kind: Deployment
              name: web
            patch: |
              - op: add
                path: /metadata/labels/environment
                value: production
          - patch: |
              apiVersion: apps/v1
              kind: Deployment
              metadata:
                name: web
              spec:
                replicas: 3
        images:
          - name: app
            newName: mirror/app
            newTag: 1.10
`;
