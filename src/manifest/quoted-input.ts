/**
 * Where kustomize, Helm and their YAML parser repeat input that they could not read. That may be a Secret's
 * value, which the redactor has had no chance to learn.
 */
const QUOTATIONS: [RegExp, string][] = [
  [/literal sources \[.*/s, 'literal sources: each must be key=value'],
  [/line \[[\d ]*\] has invalid utf8 bytes.*/s, 'a line is not valid UTF-8'],
  [/".*" is not a valid key name/g, 'a line does not start with a valid key name'],
  [/unknown anchor '.*' referenced/g, 'a value starts with "*", and needs quotes'],
  [/(cannot (?:unmarshal|decode) !\S+) `[^]*?` (into|as a)/g, '$1 $2'],
  [/invalid map key: .*/g, 'a key is not a string'],
];

export function withoutQuotedInput(stderr: string): string {
  return QUOTATIONS.reduce((text, [quotation, words]) => text.replace(quotation, words), stderr);
}
