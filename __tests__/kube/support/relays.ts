import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { afterThisTest } from './connections.ts';

/** Listens on loopback until the test ends, and resolves to the port. */
export async function listen(server: Server): Promise<number> {
  const sockets: Socket[] = [];
  server.on('connection', (socket: Socket) => sockets.push(socket.on('error', () => undefined)));
  afterThisTest(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

function splice(client: Duplex, target: string): Socket {
  const upstream = connect(Number(new URL(target).port), '127.0.0.1').setNoDelay();
  upstream.on('error', () => client.destroy());
  client.on('close', () => upstream.destroy());
  client.pipe(upstream).pipe(client);
  return upstream;
}

/** Passes bytes to `target`, and counts connections. */
export async function startRelay(target: string) {
  const links: { client: Socket; upstream: Socket }[] = [];
  const port = await listen(
    createServer({ noDelay: true }, (client) => links.push({ client, upstream: splice(client, target) })),
  );
  return {
    server: `https://127.0.0.1:${port}`,
    links,
    /** As when a NAT forgets them: the connections stay open, and nothing comes back. */
    fallSilent: () => links.forEach(({ client, upstream }) => upstream.unpipe(client)),
    cut: () => links.forEach(({ client }) => client.destroy()),
  };
}

/** An HTTP proxy that joins every CONNECT to `target`, whatever name was asked for. */
export async function startConnectProxy(target: string, { login = '' } = {}) {
  const asked: string[] = [];
  const server = createHttpServer().on('connect', ({ url, headers }, client) => {
    asked.push(url!);
    if (login && headers['proxy-authorization'] !== `Basic ${Buffer.from(login).toString('base64')}`) {
      client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      return;
    }
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(client, target);
  });
  return { address: `127.0.0.1:${await listen(server)}`, asked };
}

/** The same in SOCKS5, for host names and with no login. */
export async function startSocksProxy(target: string) {
  const asked: string[] = [];
  const server = createServer((client) => {
    client.once('data', () => {
      client.write(Buffer.from([5, 0]));
      client.once('data', (request: Buffer) => {
        asked.push(`${request.subarray(5, -2).toString()}:${request.readUInt16BE(request.length - 2)}`);
        client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        splice(client, target);
      });
    });
  });
  return { address: `127.0.0.1:${await listen(server)}`, asked };
}
