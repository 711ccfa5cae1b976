import { diffWordsWithSpace } from 'diff';
import type { Excerpt, Finding } from '../../verdict.ts';
import { type Content, type Markup, markup } from './markup.ts';

// Marks help only where the two sides are alike, and finding many is slow.
const MOST_EDITS = 60;
const LEAST_SHARED = 0.4;

/** A finding's code before and after, side by side. One with no file sets what was said beside what it rests on. */
export function excerptPanes({ path }: Finding, { before, after }: Excerpt = {}): Content {
  const [old = '', now = ''] = [before?.trimEnd(), after?.trimEnd()];
  if (!old) return now && panes(pane(undefined, now));
  if (!path) return now ? panes(pane('Evidence', old), pane('Claim', now)) : panes(pane(undefined, old));
  const [left, right] = markChanges(old, now);
  return panes(pane('Before', left), pane('After', now ? right : markup`<i class="muted">removed</i>`));
}

function markChanges(old: string, now: string): [Content, Content] {
  const parts = diffWordsWithSpace(old, now, { maxEditLength: MOST_EDITS }) ?? [];
  const shared = parts.reduce((sum, { value, added, removed }) => (added || removed ? sum : sum + value.length), 0);
  if (shared <= LEAST_SHARED * Math.min(old.length, now.length)) return [old, now];
  // A space between two changed words is marked with them.
  const sides = parts.map(({ value, added, removed }, index) => {
    const isChanged = added || removed || (value === ' ' && index > 0 && index < parts.length - 1);
    if (!isChanged) return [value, value];
    return [!added && markup`<del>${value}</del>`, !removed && markup`<ins>${value}</ins>`];
  });
  return [sides.map(([left]) => left), sides.map(([, right]) => right)];
}

const panes = (...figures: Markup[]): Markup => markup`<div class="card excerpt">${figures}</div>`;

const pane = (caption: string | undefined, code: Content): Markup =>
  markup`<figure>${caption && markup`<figcaption class="caption">${caption}</figcaption>`}<pre>${code}</pre></figure>`;
