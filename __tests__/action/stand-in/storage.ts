import { json, type Reply, type Request } from './http.ts';
import { type State, TOKEN } from './state.ts';

/** The services behind artifacts, on an origin of their own as GitHub's are. */
export class Storage {
  /** The zip archive that was last uploaded, in the blocks that it came in. */
  blocks: Buffer[] = [];
  readonly #state: State;

  constructor(state: State) {
    this.#state = state;
  }

  handle({ url, headers, body }: Request): Reply {
    if (headers.authorization?.includes(TOKEN)) throw new Error("the job's token was sent to storage");
    const last = url.pathname.split('/').at(-1);
    if (url.pathname.startsWith('/download/')) {
      return { status: 200, body: this.#state.artifacts.find(({ id }) => id === Number(last))!.bytes };
    }
    if (last === 'CreateArtifact') {
      this.blocks = [];
      return json(200, { ok: true, signed_upload_url: `${url.origin}/account/container/blob?sig=x` });
    }
    if (last === 'FinalizeArtifact') return json(200, { ok: true, artifact_id: '77' });
    if (last !== 'blob') throw new Error('storage has no such path');
    if (url.searchParams.get('comp') === 'block') this.blocks.push(body);
    return { status: 201 };
  }
}
