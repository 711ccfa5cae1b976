import { GIT_PATH, serveGit } from './git-server.ts';
import { json, type Reply, type Request, serve } from './http.ts';
import type { Operation } from './openapi.ts';
import { type Answer, answer, type OperationId, OPERATIONS } from './rest.ts';
import { State, TOKEN } from './state.ts';
import { Storage } from './storage.ts';

type Route = OperationId | 'git' | 'graphql' | 'storage';

/** Runs as a request arrives. It may change the state, and may answer in GitHub's place. */
type Hook = (() => Reply) | (() => void);

const FORBIDDEN = json(
  403,
  { message: 'Resource not accessible by integration' },
  { 'x-accepted-github-permissions': 'pull_requests=write' },
);

/** GitHub on loopback: its REST API held to the OpenAPI description, its git server and its artifact storage. */
export class StandIn extends State {
  readonly storage = new Storage(this);
  /** The routes that were asked for, in order. */
  readonly requests: Route[] = [];
  readonly #hooks = new Map<Route, (Hook | undefined)[]>();

  /** Each hook is used for one request, in turn. A gap lets a request through. */
  on(route: Route, ...hooks: (Hook | undefined)[]): void {
    this.#hooks.set(route, hooks);
  }

  /** Whatever departs from GitHub's rules is added to `faults`. */
  async listen(faults: string[]) {
    const storage = await serve((request) => this.#hook('storage') ?? this.storage.handle(request), faults);
    const api = await serve((request) => this.#handle(request, storage.url), faults);
    return { api, storage };
  }

  #hook(route: Route): Reply | undefined {
    this.requests.push(route);
    return this.#hooks.get(route)?.shift()?.() ?? undefined;
  }

  #handle(request: Request, storageUrl: string): Reply | Promise<Reply> {
    const { method, url, headers, body } = request;
    if (GIT_PATH.test(url.pathname)) return this.#hook('git') ?? serveGit(this, request);
    if (headers.authorization !== `token ${TOKEN}`) throw new Error('the request has no token');
    if (url.pathname === '/graphql') return this.#hook('graphql') ?? json(200, { data: { viewer: this.viewer } });

    const operation = OPERATIONS.find((candidate) => candidate.matches(method, url));
    if (!operation) throw new Error('the stand-in has no such operation');
    const given = operation.read(url, body.toString());
    const refusal = this.#hook(operation.id as OperationId) ?? (this.readOnly && method !== 'GET' && FORBIDDEN);
    if (refusal) return refusal;
    const answered = answer(operation.id, this, given);
    if (answered.list) return page(operation, answered, url);
    const location = answered.redirect && { location: storageUrl + answered.redirect };
    return json(answered.status, operation.reply(answered.status, answered.body), location);
  }
}

function page(operation: Operation, { list = [], listKey }: Answer, url: URL): Reply {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const number = Number(url.searchParams.get('page') ?? 1);
  const items = list.slice((number - 1) * size, number * size);
  url.searchParams.set('page', String(number + 1));
  const link = number * size < list.length && { link: `<${url.href}>; rel="next"` };
  return json(200, operation.reply(200, listKey ? { total_count: list.length, [listKey]: items } : items), link);
}
