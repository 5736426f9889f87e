import { expect, test } from '@jest/globals';
import { Operation } from './openapi.ts';
import { startGitHub } from './server.ts';

test.each([
  ['a state that does not exist', '', { state: 'green' }, '2022-11-28', /state.*allowed values/],
  ['a misspelt field', '', { state: 'success', targetUrl: '' }, '2022-11-28', /unknown field targetUrl/],
  ['an unknown parameter', '?force=1', { state: 'success' }, '2022-11-28', /unknown parameter force/],
  ['another API version', '', { state: 'success' }, '2026-03-10', /not pinned/],
])('the stand-in fails the test that sends it %s', async (_name, query, body, version, fault) => {
  const github = await startGitHub();
  const response = await fetch(
    `${github.apiUrl}/repos/acme/shop/statuses/${github.repository.tip()}${query}`,
    {
      method: 'POST',
      headers: { authorization: `token ${github.token}`, 'x-github-api-version': version },
      body: JSON.stringify(body),
    },
  );
  expect([response.status, github.repository.statuses]).toEqual([422, []]);
  await expect(github.stop()).rejects.toThrow(fault);
});

test('a reply that departs from the description is a fault too', () => {
  const operation = new Operation('GET /repos/{owner}/{repo}/pulls/{pull_number}');
  expect(operation.replyFaults(200, operation.reply(200, { state: 'open' }))).toEqual([]);
  expect(operation.replyFaults(200, operation.reply(200, { state: 'merged' }))).toHaveLength(1);
  expect(operation.replyFaults(200, operation.reply(200, { head: { sha: 7 } }))).toHaveLength(1);
});
