import type { ApiError } from '../../../kube/api-error.ts';
import { formatPath, valueAt, type FieldPath, type Json } from '../../../model/json.ts';
import { stringifyJson } from '../../../model/json-text.ts';
import { isSecret, type KubeObject } from '../../../model/object.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Hazard } from '../../../model/report.ts';
import { resolveServerPath } from '../server-path.ts';
import type { Wanted } from '../wanted.ts';
import { isOneOffTool } from './managers.ts';

/** A field that we want, and that another manager holds at another value. */
export interface Conflict {
  manager: string;
  subresource: string | undefined;
  /** As people read it, with list items by name. */
  field: string;
  inLive: FieldPath;
  inBody: FieldPath;
}

const LONGEST_SHOWN_VALUE = 200;
const MOST_NAMED_FIELDS = 5;

/** The server names the manager only in its message. One that cannot be read there is taken from by no policy but `force`. */
export function conflictsIn(error: ApiError, live: KubeObject, body: KubeObject): Conflict[] {
  return error.causes.map(({ field, message }) => {
    const [, manager, subresource] =
      /^conflict with "(.*?)"(?: with subresource "(\w+)")?(?: using |$)/.exec(message) ?? [];
    return {
      manager: manager ?? message,
      subresource,
      field: field.replace(/^\./, ''),
      inLive: resolveServerPath(live, field),
      inBody: resolveServerPath(body, field),
    };
  });
}

export function conflictProblem(
  conflict: Conflict,
  wanted: Wanted,
  live: KubeObject,
  body: KubeObject,
): Problem {
  const { manager, field, inLive, inBody } = conflict;
  const pointer = inBody.map((step) => String(step).replaceAll('~', '~0').replaceAll('/', '~1')).join('/');
  const release = /^landfall:(.+)$/.exec(manager)?.[1];
  const take = isOneOffTool(manager)
    ? 'set `conflicts: auto`'
    : `add \`${manager}\` to \`take-over\` (with \`conflicts: auto\`), or set \`conflicts: force\``;
  const isHidden = isSecret(live) || /checksum|last-applied/.test(field);
  return {
    place: wanted.manifest.locate(inBody),
    object: wanted.ref,
    field,
    message: `The manager "${manager}"${release === undefined ? '' : `, which is the release ${release},`} holds this field at another value.`,
    advice: `To leave it theirs, remove it from the manifest or add \`${wanted.ref.kind}/${wanted.ref.name}:/${pointer}\` to \`ignore-fields\`. To take it, ${take}.`,
    ...(!isHidden && {
      values: { live: shown(valueAt(live, ...inLive)), wanted: shown(valueAt(body, ...inBody)) },
    }),
  };
}

export function takeoverHazards(conflicts: readonly Pick<Conflict, 'manager' | 'field'>[]): Hazard[] {
  return [...new Set(conflicts.map(({ manager }) => manager))].map((manager) => {
    const fields = conflicts.filter((conflict) => conflict.manager === manager).map(({ field }) => field);
    return { kind: 'takeover', message: `takes ${nameFields(fields)} from ${manager}` };
  });
}

export function nameFields(fields: readonly (string | FieldPath)[]): string {
  const names = [...new Set(fields.map((field) => (typeof field === 'string' ? field : formatPath(field))))];
  const more = names.length - MOST_NAMED_FIELDS;
  return names.slice(0, MOST_NAMED_FIELDS).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** A long value is left out, not cut: half of a secret would no longer be recognised. */
function shown(value: Json | undefined): string {
  if (value === undefined) return '(absent)';
  const text = stringifyJson(value);
  return text.length > LONGEST_SHOWN_VALUE ? `(${text.length} characters)` : text;
}
