import { beforeAll, describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { stringify } from 'yaml';
import { hasCredentials } from '../../src/kube/connect.ts';
import { sharedCluster, type TestCluster } from '../support/cluster.ts';
import { testRun } from '../support/run.ts';
import { workspace } from '../support/workspace.ts';
import { base64, failureOf, kubeconfigOf, open, openWith, trusting, whoAmI } from './support/connections.ts';

const TOKEN = 'hunter2-the-token';
const at = (port: number, name = 'test') =>
  kubeconfigOf({ server: `https://127.0.0.1:${port}` }, { token: TOKEN }, name);
const wrapped = (text: string, end: string) => text.replace(/.{76}/g, `$&${end}`);

let cluster: TestCluster;
beforeAll(async () => {
  cluster = await sharedCluster();
});

describe('the kubeconfig option', () => {
  test.each<[string, (yaml: string) => string]>([
    ['a path', (yaml) => join(workspace({ config: yaml }), 'config')],
    [
      'a path to a file in UTF-16',
      (yaml) => join(workspace({ config: Buffer.from(`\ufeff${yaml}`, 'utf16le') }), 'config'),
    ],
    ['a path to a file in base64', (yaml) => join(workspace({ config: base64(yaml) }), 'config')],
    ['YAML', (yaml) => yaml],
    ['YAML with a BOM, a comment and CRLF', (yaml) => `\ufeff# prod\n---\n${yaml}`.replaceAll('\n', '\r\n')],
    ['base64', base64],
    ['wrapped base64', (yaml) => wrapped(base64(yaml), '\n')],
    ['base64 wrapped with CRLF', (yaml) => wrapped(base64(yaml), '\r\n')],
    ['base64 whose line ends became spaces', (yaml) => wrapped(base64(yaml), ' ')],
  ])('may be %s', async (_form, spell) => {
    const kubeconfig = spell(stringify(kubeconfigOf(trusting(cluster), { token: cluster.token })));
    expect(await whoAmI(await open({ kubeconfig }))).toMatchObject({ username: 'admin' });
  });

  test('beats KUBECONFIG, which beats the home folder', async () => {
    const cwd = workspace({ given: at(1), variable: at(2), '.kube/config': at(3) });
    const env = { HOME: cwd, KUBECONFIG: 'variable' };
    expect((await open({ kubeconfig: 'given' }, { cwd, env })).server).toBe('https://127.0.0.1:1');
    expect((await open({}, { cwd, env })).server).toBe('https://127.0.0.1:2');
    expect((await open({}, { env: { HOME: cwd } })).server).toBe('https://127.0.0.1:3');
    expect((await open({ kubeconfig: '~/given' }, { env })).server).toBe('https://127.0.0.1:1');
  });

  test.each([
    [{ kubeconfig: '' }, {}, 'the kubeconfig option is empty'],
    [{ kubeconfig: ' \n' }, {}, 'the kubeconfig option is empty'],
    [{ kubeconfig: 'gone/config' }, {}, 'names gone/config, which is missing'],
    [{ kubeconfig: 'blank' }, {}, 'names blank, which is missing or empty'],
    [{}, { KUBECONFIG: '' }, 'KUBECONFIG is empty'],
    [{}, { KUBECONFIG: 'gone' }, 'KUBECONFIG names gone'],
  ])('%j with %j never falls back, and counts as no credentials', async (options, variables, message) => {
    const cwd = workspace({ '.kube/config': at(3), blank: '\n' });
    const overrides = { cwd, env: { HOME: cwd, ...variables } };
    expect((await failureOf(open(options, overrides))).message).toContain(message);
    expect(await hasCredentials(testRun(options, overrides))).toBe(false);
  });

  test('no kubeconfig is an error, even in a pod', async () => {
    const env = { HOME: workspace(), KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: '1' };
    expect((await failureOf(open({}, { env }))).message).toMatch(/^No kubeconfig.*set KUBECONFIG/);
  });

  test('a broken kubeconfig counts as credentials, so that its fault is reported', async () => {
    expect(await hasCredentials(testRun({ kubeconfig: 'users: [' }))).toBe(true);
  });

  test('relative paths start from the folder of the file that names them', async () => {
    const folder = workspace({
      'a/config': {
        ...kubeconfigOf({ server: cluster.server, 'certificate-authority': 'ca.pem' }, {}),
        users: null,
      },
      'a/ca.pem': readFileSync(cluster.caFile),
      'b/config': { users: [{ name: 'test', user: { tokenFile: 'token' } }] },
      'b/token': `${cluster.token}\n`,
    });
    const connection = await open({}, { cwd: folder, env: { KUBECONFIG: `a/config${delimiter}b/config` } });
    expect(await whoAmI(connection)).toMatchObject({ username: 'admin' });
  });
});

describe('a list in KUBECONFIG', () => {
  const files = {
    one: at(1),
    two: at(2),
    other: at(3, 'other'),
    headless: { ...at(4), 'current-context': '' },
    pointer: { apiVersion: 'v1', kind: 'Config', 'current-context': 'other' },
    empty: '',
    comments: '# nothing yet\n',
  };

  test.each([
    ['one two', 'auto'],
    ['two one', 'auto'],
    ['other one', 'auto'],
    ['one other', 'other'],
    ['headless other', 'auto'],
    ['headless one', 'auto'],
    ['pointer one other', 'auto'],
    ['gone empty comments  two', 'auto'],
  ])('"%s" with context %s picks the cluster that kubectl picks', async (names, context) => {
    const where = { cwd: workspace(files), env: { KUBECONFIG: names.replaceAll(' ', delimiter) } };
    const flags = context === 'auto' ? [] : ['--context', context];
    const view = JSON.parse(
      (await cluster.kubectl(['config', 'view', '--minify', '-ojson', ...flags], where)).stdout,
    );
    expect(await open({ context }, where)).toMatchObject({
      server: view.clusters[0].cluster.server,
      context: view.contexts[0].name,
    });
  });
});

describe('a mistake is named without repeating the content', () => {
  const good = stringify(at(1));

  test.each([
    [
      'broken YAML',
      `kind: Config\nusers:\n- token: "${TOKEN}\n  x: [`,
      /option:\d: This kubeconfig is not valid YAML/,
    ],
    ['an unknown alias', `kind: Config\ntoken: *${TOKEN}`, /not valid YAML/],
    ['YAML that lost its line ends', good.replaceAll('\n', ' '), /not valid YAML/],
    ['base64 with a stray character', `${base64(good)}%`, /neither the path of a file nor a kubeconfig/],
    ['a bare token', TOKEN, /neither the path of a file nor a kubeconfig/],
    ['another kind', `kind: Secret\ntoken: ${TOKEN}`, /This is not a kubeconfig/],
    ['no current context', { ...at(1), 'current-context': null }, /no current context.*one of: test/],
    ['an unknown context', { ...at(1), 'current-context': 'prod' }, /no context "prod".*one of: test/],
    ['an unknown cluster', { ...at(1), clusters: [] }, /context "test": Its cluster "test" is not defined/],
    ['an unknown user', { ...at(1), users: null }, /Its user "test" is not defined/],
    ['a name given twice', { ...at(1), clusters: [...at(1).clusters, ...at(2).clusters] }, /defined twice/],
  ])('%s', async (_mistake, content, expected) => {
    const kubeconfig = typeof content === 'string' ? content : JSON.stringify(content);
    const { message } = await failureOf(open({ kubeconfig }));
    expect(message).toMatch(expected);
    expect(message).not.toContain(TOKEN);
    expect(message).not.toContain(base64(good).slice(0, 20));
  });

  const pem = base64('-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----');
  test.each([
    [{ server: '' }, {}, /cluster "test": Its server is missing/],
    [{ server: `ftp://me:${TOKEN}@127.0.0.1` }, {}, /not an address/],
    [{ 'proxy-url': `ftp://me:${TOKEN}@127.0.0.1` }, {}, /proxy-url is not the address of a proxy/],
    [{ 'certificate-authority-data': 'DATA+OMITTED' }, {}, /not PEM in base64.*--raw/],
    [{ 'certificate-authority': 'gone.pem' }, {}, /gone.pem cannot be read.*--flatten/],
    [{ 'certificate-authority-data': pem, 'insecure-skip-tls-verify': true }, {}, /both/],
    [{}, { 'client-key': `-----BEGIN\n${TOKEN}` }, /client-key is not a path/],
    [{}, { 'client-certificate-data': pem }, /only one of a client certificate and its key/],
    [{}, { token: `${TOKEN}\nmore` }, /holds a line break/],
    [{}, { 'as-groups': ['ops'] }, /but no user/],
    [{}, { 'auth-provider': { name: 'gcp' } }, /gke-gcloud-auth-plugin/],
    [
      {},
      { exec: { command: 'aws', apiVersion: 'client.authentication.k8s.io/v1alpha1' } },
      /v1alpha1" is not supported/,
    ],
    [
      {},
      {
        exec: { command: 'login', apiVersion: 'client.authentication.k8s.io/v1', interactiveMode: 'Always' },
      },
      /needs a terminal/,
    ],
  ])('cluster %j with user %j', async (fields, user, expected) => {
    const { message } = await failureOf(openWith({ server: 'https://127.0.0.1:1', ...fields }, user));
    expect(message).toMatch(expected);
    expect(message).not.toContain(TOKEN);
  });

  test('an empty context option does not fall back to the current one', async () => {
    expect((await failureOf(open({ kubeconfig: good, context: '' }))).message).toContain(
      'context option is empty',
    );
  });

  test('the address that is shown has no password, query or final slash', async () => {
    const connection = await openWith({ server: `https://me:${TOKEN}@127.0.0.1:1/k8s/?a=b` }, {});
    expect(connection.server).toBe('https://127.0.0.1:1/k8s');
  });
});
