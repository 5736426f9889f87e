import { listAt, numberAt, textAt, valueAt, type Json } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';

/** What an object says of itself. */
export type Judgement =
  | {
      state: 'healthy';
      note?: string;
      /** A Job or Pod that ran to a good end. */
      completed?: boolean;
      /** An object with no conditions, or with none that names the generation that it is about. */
      weak?: 'silent' | 'undated';
    }
  | {
      state: 'pending';
      /** How far it is, in a few words: `2/3 ready`. */
      status: string;
      /** The controller's own words on why. */
      detail?: string;
      advice?: string;
    }
  | { state: 'failed'; message: string; advice: string; condition?: Json };

export const HEALTHY: Judgement = { state: 'healthy' };

export function passes(note: string): Judgement {
  return { state: 'healthy', note };
}

export function pending(status: string, condition?: Json): Judgement & { state: 'pending' } {
  return { state: 'pending', status, detail: wordsOf(condition) };
}

export function failed(what: string, condition: Json | undefined, advice: string): Judgement {
  const words = wordsOf(condition);
  return { state: 'failed', message: words ? `${what}: ${words}` : `${what}.`, advice, condition };
}

export const UNOBSERVED = pending('waiting for its controller');

export function conditionOf(object: KubeObject, type: string): Json | undefined {
  return listAt(object, 'status', 'conditions').find((condition) => textAt(condition, 'type') === type);
}

export function conditionIf(object: KubeObject, type: string, status: 'True' | 'False'): Json | undefined {
  const condition = conditionOf(object, type);
  return textAt(condition, 'status') === status ? condition : undefined;
}

/** The generation that a status or a condition speaks of. Argo's controllers write it as text. */
export function observedBy(report: Json | undefined): number | undefined {
  const observed = valueAt(report, 'observedGeneration');
  if (typeof observed === 'string' && /^\d+$/.test(observed)) return Number(observed);
  return typeof observed === 'number' ? observed : undefined;
}

export function generationOf(object: KubeObject): number {
  return numberAt(object, 'metadata', 'generation') ?? 0;
}

/** For kinds whose controller always says which generation it has seen. */
export function isObserved(object: KubeObject): boolean {
  return (observedBy(object.status) ?? -1) >= generationOf(object);
}

/** A count in the status. The server leaves out a zero. */
export function countOf(object: KubeObject, field: string): number {
  return numberAt(object, 'status', field) ?? 0;
}

export function wantedReplicas(object: KubeObject): number {
  return numberAt(object, 'spec', 'replicas') ?? 1;
}

/** Pending on the first count that falls short, named by its key. */
export function shortfall(
  wanted: number,
  counts: Record<string, number>,
  condition?: Json,
): Judgement | undefined {
  const short = Object.entries(counts).find(([, count]) => count < wanted);
  return short && pending(`${short[1]}/${wanted} ${short[0]}`, condition);
}

export function surplus(object: KubeObject): Judgement | undefined {
  const extra = countOf(object, 'replicas') - wantedReplicas(object);
  return extra > 0 ? pending(`${extra} old ${extra === 1 ? 'pod' : 'pods'} left`) : undefined;
}

function wordsOf(condition: Json | undefined): string | undefined {
  const [reason, message] = [textAt(condition, 'reason'), textAt(condition, 'message')];
  return (reason && message ? `${message} (${reason})` : (message ?? reason)) || undefined;
}
