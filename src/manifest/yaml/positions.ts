import { EVENT_ID, getScalarValue, SCALAR_STYLE, type Event } from 'js-yaml';
import type { FieldPath } from '../../model/json.ts';
import type { Place } from '../../model/problem.ts';
import type { DocumentText } from './documents.ts';
import { asKey, resolvePlain } from './scalars.ts';
import { Syntax } from './syntax.ts';

/** Where an event's text starts. An empty value has none. */
export function offsetOf(event: Event | undefined): number | undefined {
  if (event === undefined || !('anchorStart' in event)) return undefined;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  const offset = event.type === EVENT_ID.SCALAR ? event.valueStart : event.start;
  return offset < 0 ? undefined : offset;
}

/** Finds fields in a document by parsing it again, since few are ever asked for and events are large. */
export class Positions {
  readonly #document: DocumentText;
  #syntax: WeakRef<Syntax> | undefined;

  constructor(document: DocumentText) {
    this.#document = document;
  }

  /** The place of the field at `path` below the event `root`, or of its nearest ancestor that is spelt out. */
  locate(root: number, path: FieldPath): Place {
    if (this.#document.place.line === undefined) return this.#document.place;
    const syntax = this.#syntax?.deref() ?? new Syntax(this.#document);
    this.#syntax = new WeakRef(syntax);
    let node = root;
    let offset = offsetOf(syntax.events[root]) ?? 0;
    for (const step of path) {
      const child = childOf(syntax, node, step);
      if (child === undefined) break;
      offset = offsetOf(syntax.events[child.label]) ?? offset;
      node = child.value;
    }
    return syntax.placeAt(offset);
  }
}

function childOf(
  { events, text }: Syntax,
  parent: number,
  step: string | number,
): { label: number; value: number } | undefined {
  const type = events[parent]?.type;
  if (type !== EVENT_ID.SEQUENCE && type !== EVENT_ID.MAPPING) return undefined;
  let found;
  for (let label = parent + 1, index = 0; events[label]?.type !== EVENT_ID.POP; index++) {
    const value = type === EVENT_ID.MAPPING ? after(events, label) : label;
    const name = type === EVENT_ID.MAPPING ? keyOf(text, events[label]) : String(index);
    if (name === String(step)) found = { label, value };
    label = after(events, value);
  }
  return found;
}

function keyOf(text: string, event: Event | undefined): string | undefined {
  if (event?.type !== EVENT_ID.SCALAR) return undefined;
  const key = getScalarValue(text, event);
  return event.style === SCALAR_STYLE.PLAIN ? asKey(resolvePlain(key)) : key;
}

/** The event that follows the whole value at `start`. */
function after(events: Event[], start: number): number {
  let at = start;
  let open = 0;
  do {
    const type = events[at++]?.type;
    if (type === EVENT_ID.SEQUENCE || type === EVENT_ID.MAPPING) open++;
    else if (type === EVENT_ID.POP) open--;
  } while (open > 0);
  return at;
}
