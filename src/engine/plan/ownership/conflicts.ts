import type { ApiError } from '../../../kube/api-error.ts';
import { formatPath, jsonEqual, valueAt, type FieldPath, type Json } from '../../../model/json.ts';
import { stringifyJson } from '../../../model/json-text.ts';
import { isSecret, type KubeObject } from '../../../model/object.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Hazard } from '../../../model/report.ts';
import { counterpartPath, formatPointer } from '../pointers.ts';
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
  /** Undefined where the field has to go, to make way for another. */
  inBody: FieldPath | undefined;
}

const LONGEST_SHOWN_VALUE = 200;
const MOST_NAMED_FIELDS = 5;

/** The server names the manager only in its message. One that cannot be read there is taken from by no policy but `force`. */
export function conflictsIn(error: ApiError, live: KubeObject, body: KubeObject): Conflict[] {
  const causes = error.causes.toSorted((a, b) => a.field.localeCompare(b.field));
  return causes.map(({ field, message }) => {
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
  const release = /^landfall:(.+)$/.exec(manager)?.[1];
  const holder = `The manager "${manager}"${release === undefined ? '' : `, which is the release ${release},`}`;
  const ignored = `${wanted.ref.kind}/${wanted.ref.name}:${formatPointer((inBody ?? []).map(String))}`;
  const leave = inBody
    ? `remove it from the manifest or add \`${ignored}\` to \`ignore-fields\``
    : 'undo the change';
  const take = isOneOffTool(manager)
    ? 'set `conflicts: auto`'
    : `add \`${manager}\` to \`take-over\` (with \`conflicts: auto\`), or set \`conflicts: force\``;
  const isHidden = isSecret(live) || /checksum|last-applied/.test(field);
  const values = { live: shown(valueAt(live, ...inLive)), wanted: shown(inBody && valueAt(body, ...inBody)) };
  return {
    place: wanted.manifest.locate(inBody ?? counterpartPath(live, inLive, body) ?? []),
    object: wanted.ref,
    field,
    message: `${holder} holds this field${inBody ? ' at another value' : ', which the manifest rules out'}.`,
    advice: `To leave it theirs, ${leave}. To take it, ${take}.`,
    ...(!isHidden && { values }),
  };
}

/** A value with defaults inside conflicts even when it stays the same. Only what changes is worth a warning. */
export function takeoverHazards(
  conflicts: readonly Conflict[],
  live: KubeObject,
  after: KubeObject,
): Hazard[] {
  const changing = conflicts.filter(({ inLive }) => {
    const path = counterpartPath(live, inLive, after);
    return path === undefined || !jsonEqual(valueAt(live, ...inLive), valueAt(after, ...path));
  });
  return [...new Set(changing.map(({ manager }) => manager))].map((manager) => {
    const fields = changing.filter((conflict) => conflict.manager === manager).map(({ field }) => field);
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
