import { gunzipSync } from 'node:zlib';
import type { Incoming } from './exchange.ts';

const cutOff = () => new Error('The connection broke in the middle of an answer');

/** Listens to events, because async iteration costs more than the rest of a small request. */
export async function wholeBody({ headers, body, isWhole }: Incoming): Promise<string> {
  const bytes = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    if (body.destroyed) reject(body.errored ?? cutOff());
    body.on('data', (chunk: Buffer) => chunks.push(chunk));
    body.on('end', () => (isWhole() ? resolve(Buffer.concat(chunks)) : reject(cutOff())));
    body.on('error', reject);
    body.on('close', () => {
      if (!body.readableEnded) reject(cutOff());
    });
  });
  return (headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes).toString();
}

/** The lines that are not empty. Half a line is never given out. */
export async function* bodyLines({ body, isWhole }: Incoming): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of body.setEncoding('utf8') as AsyncIterable<string>) {
    const [first = '', ...others] = chunk.split('\n');
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? '';
    yield* lines.filter((line) => line !== '');
  }
  if (!isWhole()) throw cutOff();
  if (unfinished !== '') yield unfinished;
}
