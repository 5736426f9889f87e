const DECIMAL = /^[1-9]\d*$/;

/**
 * Negative where `a` is the older of two resourceVersions of one kind. They outgrow a double, so they are
 * compared as digits. NaN where they have no order, which an aggregated API is free to choose.
 */
export function compareVersions(a = '', b = ''): number {
  if (a === b && a !== '') return 0;
  if (!DECIMAL.test(a) || !DECIMAL.test(b)) return NaN;
  return a.length - b.length || (a < b ? -1 : 1);
}
