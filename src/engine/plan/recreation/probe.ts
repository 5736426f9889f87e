import { ApiError } from '../../../kube/api-error.ts';
import { listAt, numberAt, valueAt, withValue, type FieldPath } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import type { Problem } from '../../../model/problem.ts';
import { isKind } from '../../kinds.ts';
import { listAcross } from '../inventory.ts';
import type { Hearing } from '../ownership/preview.ts';
import type { Step } from '../plan.ts';

const USUAL_NODE_PORTS = { lowest: 30_000, highest: 32_767 };

/** The server validates a new object before it finds the name taken, so "already exists" means "valid". */
export async function checkValidAsNew(
  { client, live, ownership }: Hearing,
  { premises, body }: Step,
): Promise<void> {
  // Node ports are allocated before validation, so the live object's own would hide every other mistake.
  const ownPorts = nodePortsOf(live).map(({ port }) => port);
  const probe = nodePortsOf(body)
    .filter(({ port }) => ownPorts.includes(port))
    .reduce((rest, { path }) => withValue(rest, path, undefined), body);
  try {
    await client.create(premises.wanted.address, probe, { manager: ownership.ours.manager, dryRun: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Quotas are checked after validation, and still count the object that is to go.
    const isQuotaFull = error.isForbidden && error.serverMessage.includes('exceeded quota');
    if (error.reason !== 'AlreadyExists' && !isQuotaFull) throw error;
  }
}

/** A dry run passes a Service whose address is taken or whose node port is out of range. The real create does not. */
export async function doubtAboutService(
  { client, live }: Hearing,
  { premises, body }: Step,
): Promise<Problem | undefined> {
  if (!isKind(live, 'Service')) return undefined;
  const ownPorts = nodePortsOf(live).map(({ port }) => port);
  const unusual = nodePortsOf(body).find(
    ({ port }) =>
      !ownPorts.includes(port) && (port < USUAL_NODE_PORTS.lowest || port > USUAL_NODE_PORTS.highest),
  );
  if (unusual !== undefined) {
    return {
      message: `no dry run can tell whether the cluster allows the node port ${unusual.port}.`,
      advice: 'Change the port in a deploy of its own.',
    };
  }
  const newAddresses = addressesOf(body).filter((address) => !addressesOf(live).includes(address));
  if (newAddresses.length === 0) return undefined;
  const { resource, namespace } = premises.wanted.address;
  const lists = await listAcross(client, resource, new Set([null, namespace]), {});
  const holder = [...lists.values()]
    .flatMap((services) => services ?? [])
    .find((service) => addressesOf(service).some((address) => newAddresses.includes(address)));
  if (holder === undefined) return undefined;
  return {
    message: `the Service ${holder.metadata.namespace ?? ''}/${holder.metadata.name} has that address.`,
    advice: 'Choose a free address, or leave `clusterIP` out.',
  };
}

function nodePortsOf(object: KubeObject): { path: FieldPath; port: number }[] {
  if (!isKind(object, 'Service')) return [];
  const paths = listAt(object, 'spec', 'ports').map((_port, index) => ['spec', 'ports', index, 'nodePort']);
  return [...paths, ['spec', 'healthCheckNodePort']].flatMap((path) => {
    const port = numberAt(object, ...path);
    return port ? [{ path, port }] : [];
  });
}

function addressesOf(service: KubeObject): string[] {
  return [valueAt(service, 'spec', 'clusterIP'), ...listAt(service, 'spec', 'clusterIPs')]
    .filter((address) => typeof address === 'string')
    .filter((address) => !['', 'None'].includes(address));
}
