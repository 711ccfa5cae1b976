import { memoised } from '../../../memo.ts';
import type { ContextDocument } from '../../../run/run.ts';
import type { Account } from '../account.ts';

export type Source = ContextDocument;

/** What an account may cite: the documents that its runs retrieved, and their facts. */
export interface Sources {
  /** False when no run says what it retrieved. */
  known: boolean;
  find(id: string): Source | undefined;
  /** Whether text that names no source is written like an id. In brackets, a looser likeness is enough. */
  resemblesId(text: string, bracketed: boolean): boolean;
  /** Whether numbers in square brackets are citations here, and not a list or an index. */
  citesByNumber(numbers: readonly string[]): boolean;
}

const USUAL_ID = /^(?:doc|document|source|kb|chunk|passage|ctx|context)[-_ :#]?\d+$/i;

/** `Doc 07` and `doc_7` are one id. */
const keyOf = (id: string) => id.toLowerCase().replace(/[-_ :]|(?<!\d)0+(?=\d)/g, '');
const familyOf = (id: string) => keyOf(id).replace(/\d+/g, '9');
/** `refund-policy` and `gift-card-terms` have one shape. */
const shapeOf = (id: string) =>
  id
    .replace(/[a-z]+/g, 'a')
    .replace(/[A-Z]+/g, 'A')
    .replace(/\d+/g, '9')
    .replace(/([-_/]a)\1+/g, '$1');

export const sourcesOf = memoised(({ runs }: Account): Sources => {
  const documents = runs.flatMap((run) => run.retrieved_context ?? []);
  const facts = runs.flatMap((run) => run.temporal_facts ?? []).map(({ fact_id }) => ({ id: fact_id, text: '' }));
  const byKey = new Map<string, Source>(facts.map((fact) => [keyOf(fact.id), fact]));
  const byNumber = new Map(
    documents.map((document, at) => [/(?<!\d)\d+$/.exec(document.id)?.[0] ?? `${at + 1}`, document]),
  );
  for (const [key, chunks] of chunksOf(runs)) byKey.set(key, chunks);
  const families = new Set(documents.map(({ id }) => familyOf(id)));
  const shapes = new Set(documents.map(({ id }) => shapeOf(id)));
  return {
    known: runs.some((run) => run.retrieved_context),
    find: (id) => byKey.get(keyOf(id)) ?? byNumber.get(id),
    resemblesId: (text, bracketed) =>
      (/\d/.test(text) && families.has(familyOf(text))) ||
      (bracketed &&
        (USUAL_ID.test(text) || (/^\S+$/.test(text) && /[-_./\d]/.test(text) && shapes.has(shapeOf(text))))),
    citesByNumber: (numbers) =>
      numbers.every((number) => /^[1-9]\d?$/.test(number)) &&
      (families.has('9') || (documents.length > 0 && numbers.length === 1)),
  };
});

/** Entries of one run that share an id are parts of one document. A later run's document replaces an earlier one's. */
function* chunksOf(runs: Account['runs']): Generator<[string, Source]> {
  for (const { retrieved_context = [] } of runs) {
    for (const [key, parts] of Map.groupBy(retrieved_context, ({ id }) => keyOf(id))) {
      yield [key, { id: parts[0]?.id ?? key, text: parts.map(({ text }) => text).join('\n\n') }];
    }
  }
}
