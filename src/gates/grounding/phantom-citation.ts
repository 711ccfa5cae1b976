import type { Rule } from '../gate.ts';
import { about } from './account.ts';
import type { Grounds } from './grounds.ts';
import { shownAmong } from './names/seen.ts';
import { citedClaimsOf } from './sources/citations.ts';
import { sourcesOf } from './sources/sources.ts';

export const phantomCitation: Rule<Grounds> = {
  id: 'phantom-citation',
  severity: 'block',
  summary: 'A citation names a document that was never retrieved.',
  rationale:
    'It makes an invented claim look sourced. A citation is an id in brackets, or after words such as "according to", that is written like the ids in `retrieved_context`. Indexes in code, links and task boxes are not citations, and an id that a tool returned counts as retrieved. Where the bundle does not say what was retrieved, this only warns.',
  remedy: 'Cite a document that the agent read, or drop the claim.',
  *check({ accounts }) {
    for (const account of accounts.filter(({ runs }) => runs.length)) {
      const cited = new Map(
        citedClaimsOf(account).flatMap(({ unknown, sentence }) => unknown.map((id) => [id, sentence])),
      );
      const returned = shownAmong(
        [...cited.keys()].filter((id) => /\D/.test(id)),
        account.runs,
      );
      for (const [id, sentence] of cited) {
        if (returned.has(id)) continue;
        yield {
          ...about(account, sentence, `cites \`${id}\`, which is not among the documents retrieved`, [id]),
          severity: sourcesOf(account).known ? undefined : 'warn',
        };
      }
    }
  },
};
