import { diffWordsWithSpace } from 'diff';
import type { Excerpt } from '../../verdict.ts';
import { type Content, type Markup, markup } from './markup.ts';

// Past this many edited words, the two sides share too little for marks to help, and finding them is slow.
const MOST_EDITS = 60;

/** The code before and after, side by side, with the words that changed marked. */
export function excerptPanes({ before, after }: Excerpt = {}): Content {
  const panes = (...figures: Markup[]) => markup`<div class="card excerpt">${figures}</div>`;
  if (!before) return after && panes(pane(undefined, after.trimEnd()));
  const [old, now] = [before.trimEnd(), after?.trimEnd() ?? ''];
  const parts = diffWordsWithSpace(old, now, { maxEditLength: MOST_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  const left = parts.map(({ value, added, removed }) => !added && (removed ? markup`<del>${value}</del>` : value));
  const right = parts.map(({ value, added, removed }) => !removed && (added ? markup`<ins>${value}</ins>` : value));
  return panes(pane('Before', left), pane('After', now ? right : markup`<i class="muted">removed</i>`));
}

const pane = (caption: string | undefined, code: Content): Markup =>
  markup`<figure>${caption && markup`<figcaption class="caption">${caption}</figcaption>`}<pre>${code}</pre></figure>`;
