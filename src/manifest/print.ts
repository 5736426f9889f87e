import type { KubeObject } from '../model/object.ts';
import { stringifyYaml } from '../model/yaml-text.ts';

/** A YAML stream that kubectl, kustomize and Landfall all read back as the same objects. */
export function printManifests(objects: readonly KubeObject[]): string {
  return objects.map((object) => `---\n${stringifyYaml(object)}`).join('');
}
