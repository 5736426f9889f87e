import type { ApiError } from '../../kube/api-error.ts';
import { formatPath, isJsonObject, type FieldPath, type Json } from '../../model/json.ts';
import { isSecret, type KubeObject } from '../../model/object.ts';
import type { Problem } from '../../model/problem.ts';

const QUANTITY = /^[+-]?(\d+\.?\d*|\.\d+)([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d+)?$/;
const BASE64 = /^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;
const MAPS_OF_QUANTITIES =
  /^(limits|requests|hard|capacity|overhead|podFixed|max|min|default|defaultRequest)$/;
const QUANTITIES = /^(sizeLimit|divisor|averageValue)$/;

/** The server says that a quantity or some base64 cannot be read, but not which. This finds the likely ones. */
export function unreadableValues(
  { serverMessage }: ApiError,
  object: KubeObject,
): (Problem & { field: string })[] {
  const isAboutQuantity = serverMessage.includes('quantit');
  const isAboutBase64 = serverMessage.includes('base64');
  return textLeaves(object, []).flatMap(({ path, text }) => {
    const [parent, key] = [String(path.at(-2)), String(path.at(-1))];
    const isQuantity = MAPS_OF_QUANTITIES.test(parent) || QUANTITIES.test(key);
    if (isAboutQuantity && isQuantity && !QUANTITY.test(text.trim())) {
      const advice = 'Write a number with a suffix and no space, such as 500m, 512Mi or 1Gi.';
      return [{ field: formatPath(path), message: `${JSON.stringify(text)} is not a quantity.`, advice }];
    }
    const isBinary = parent === 'binaryData' || key === 'caBundle' || (parent === 'data' && isSecret(object));
    if (isAboutBase64 && isBinary && !BASE64.test(text.replace(/[\r\n]/g, ''))) {
      return [
        {
          field: formatPath(path),
          message: 'The value is not base64.',
          advice: 'Encode it with `base64 -w0`.',
        },
      ];
    }
    return [];
  });
}

function textLeaves(value: Json | undefined, path: FieldPath): { path: FieldPath; text: string }[] {
  if (typeof value === 'string') return [{ path, text: value }];
  if (Array.isArray(value)) return value.flatMap((item, index) => textLeaves(item, [...path, index]));
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(([key, item]) =>
    textLeaves(item, [...path, key]),
  );
}
