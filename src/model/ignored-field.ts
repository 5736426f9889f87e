import { groupKindOf, isSecret, type ObjectRef } from './object.ts';
import { Failure } from './problem.ts';

/** One item of `ignore-fields`. */
export interface IgnoredField {
  kind: string;
  /** Null for every object of the kind. */
  name: string | null;
  /** The JSON pointer's steps, unescaped. One that meets a list is an index. */
  pointer: string[];
}

const IDENTITY = /^\/(apiVersion|kind|metadata|metadata\/(name|namespace))$/;

export function parseIgnoredField(item: string): IgnoredField {
  const [, kind, name, pointer] = /^([A-Za-z][\w.-]*)(?:\/(\S+?))?\s*:\s*(\/.+)$/.exec(item) ?? [];
  if (kind === undefined || pointer === undefined || IDENTITY.test(pointer) || pointer.endsWith('/')) {
    throw new Failure({
      message: `${JSON.stringify(item)} does not name a field that can be ignored.`,
      advice:
        'Use Kind[/name]:/json/pointer, such as Deployment/web:/spec/replicas. Write "/" in a key as "~1".',
    });
  }
  const steps = pointer.slice(1).split('/');
  return {
    kind,
    name: name ?? null,
    pointer: steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')),
  };
}

/** Whether a kind as a user typed it, `deployment` or `Deployment.apps`, is this object's. */
export function namesKind(typed: string, object: Pick<ObjectRef, 'apiVersion' | 'kind'>): boolean {
  return [object.kind, groupKindOf(object)].some((kind) => kind.toLowerCase() === typed.toLowerCase());
}

/** The pointers that `ignore-fields` gives for one object. A Secret's `stringData` is always sent as `data`. */
export function ignoredPointers(fields: readonly IgnoredField[], object: ObjectRef): string[][] {
  return fields
    .filter(({ kind, name }) => namesKind(kind, object) && (name === null || name === object.name))
    .map(({ pointer }) =>
      isSecret(object) && pointer[0] === 'stringData' ? pointer.with(0, 'data') : pointer,
    );
}
