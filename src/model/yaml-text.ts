import {
  DEFAULT_SCALAR_STYLE_RULES,
  defineScalarTag,
  dump,
  DUMP_SCHEMA,
  NOT_RESOLVED,
  SCALAR_STYLE,
  type ScalarLayout,
} from 'js-yaml';
import type { Json } from './json.ts';

const STRING_TAG = 'tag:yaml.org,2002:str';
const INTEGER_TAG = 'tag:yaml.org,2002:int';

/** Go's parsers take more for a number or a date than either version of YAML does: `0X1F`, `1_e3`, `2024-1-1`. */
const NUMBER_OR_DATE_TO_GO = /^[-+]?(0[box][-+]?[\da-f]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)$|^\d{4}-\d\d?-\d/i;
/** Line breaks to YAML 1.1 only, and a tab where Go's parsers look for a block's indentation. */
const UNSAFE_IN_BLOCK = /[\u0085\u2028\u2029\ufeff]|^\s*\t/;

const usualInteger = DUMP_SCHEMA.lookupScalarTag(INTEGER_TAG);
const SCHEMA = DUMP_SCHEMA.withTags(
  defineScalarTag(INTEGER_TAG, {
    ...usualInteger,
    resolve: (...source) => usualInteger?.resolve(...source) ?? NOT_RESOLVED,
    identify: (value) =>
      (typeof value === 'bigint' || typeof value === 'number') && /^-?\d+$/.test(String(value)),
    represent: String,
  }),
);

function quoteWhatGoWouldMisread(layout: ScalarLayout): void {
  const { tag, value } = layout.node;
  if (tag !== STRING_TAG) return;
  const isMisread = /^[-+.\d]/.test(value) && NUMBER_OR_DATE_TO_GO.test(value.replaceAll('_', ''));
  if (isMisread || UNSAFE_IN_BLOCK.test(value)) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}

/** One YAML document that means the same to every parser: `no`, `0644` and `1e3` stay strings. */
export function stringifyYaml(value: Json): string {
  return dump(value, {
    schema: SCHEMA,
    noRefs: true,
    skipInvalid: true,
    lineWidth: -1,
    quoteStyle: 'double',
    scalarStyleRules: [quoteWhatGoWouldMisread, ...Object.values(DEFAULT_SCALAR_STYLE_RULES)],
  });
}
