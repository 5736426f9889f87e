import { get } from 'node:http';
import { text } from 'node:stream/consumers';

/** Asks jest's main process for something that it makes once, on first use. See `global-setup.js`. */
export function fromSuite(thing: 'cluster' | 'bundle'): Promise<string> {
  const suite = process.env.LANDFALL_TEST_SUITE;
  if (suite === undefined) throw new Error(`The shared ${thing} exists only under jest.`);
  return new Promise((resolve, reject) => {
    get(`${suite}/${thing}`, { agent: false }, (answer) => {
      text(answer).then(
        (body) => (answer.statusCode === 200 ? resolve(body) : reject(new Error(body))),
        reject,
      );
    }).on('error', reject);
  });
}
