import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Request {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export const json = (status: number, body: unknown, headers = {}): Reply => ({
  status,
  headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
  body: JSON.stringify(body),
});

/** Serves on a free loopback port. What `handle` throws is added to `faults`. */
export async function serve(handle: (request: Request) => Reply | Promise<Reply>, faults: string[]) {
  const server = createServer(async (incoming, response) => {
    const { method = '', headers } = incoming;
    const url = new URL(incoming.url!, `http://${headers.host}`);
    let reply: Reply;
    try {
      reply = await handle({ method, url, headers, body: await buffer(incoming) });
    } catch (error) {
      faults.push(`${method} ${url.pathname}: ${String(error)}`);
      reply = json(400, { message: String(error) });
    }
    response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}
