/** Findings, the timeline and an audit's tables. */
export const REPORT_STYLE = `
.rule + .rule { margin-top: 14px }
.rule > header { padding: 12px 18px; background: var(--well) }
h3 { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 12px; font-size: 15px }
h3 code { font-size: 14px; font-weight: 700 }
h3 span { color: var(--muted); font-size: 13px; font-weight: 400 }
.rule > footer { padding: 12px 18px; border-top: 1px solid var(--line) }
.advice { font-size: 14px; white-space: pre-line }
td .advice { margin-top: 4px }
.advice summary { margin-top: 4px; color: var(--muted) }

.excerpt { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 1px; margin-top: 10px; background: var(--line); border-radius: 8px }
.excerpt figure { min-width: 0; padding: 8px 12px 10px; background: var(--well) }
.excerpt figcaption { margin-bottom: 4px }
del, ins { text-decoration: none }
del { background: color-mix(in srgb, var(--fail) 24%, transparent) }
ins { background: color-mix(in srgb, var(--note) 24%, transparent) }

h2 small { margin-left: 8px; font-size: 14px; font-weight: 400 }
.overview { display: flex; align-items: end; gap: 2px; height: 54px; padding: 12px 18px; border-bottom: 1px solid var(--line) }
.overview > * { flex: 1; max-width: 28px; height: 12px; border-radius: 2px; background: color-mix(in srgb, var(--muted) 35%, transparent) }
.overview > a { height: 30px; min-width: 4px; background: var(--tone) }
.speech { padding: 12px 18px }
.speech p { max-height: 16em; overflow: auto; white-space: pre-wrap }
.steps { padding: 0; list-style: none; border-block: 1px solid var(--line) }
.steps:last-child { border-bottom: 0 }
.step + li, .gap + li { border-top: 1px solid color-mix(in srgb, var(--line) 55%, transparent) }
.step summary { display: flex; align-items: baseline; gap: 12px; padding: 7px 18px; font-size: 13px; white-space: nowrap }
.step summary:hover { background: color-mix(in srgb, var(--muted) 8%, transparent) }
:is(.step, .commit) summary::-webkit-details-marker { display: none }
.step summary::after, .commit > summary::after { content: '+'; color: var(--muted); font-family: var(--mono) }
.step [open] summary::after, .commit[open] > summary::after { content: '\\2212' }
.step .number { flex: none; width: 40px; color: var(--muted); text-align: right; font-variant-numeric: tabular-nums }
.step .tool { flex: none; min-width: 84px; max-width: 30%; overflow: hidden; text-overflow: ellipsis }
.step summary code { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis }
.step.flagged { display: flow-root; background: var(--tint); box-shadow: inset 3px 0 var(--tone) }
.step.flagged .number { color: var(--tone); font-weight: 700 }
.step .call, .step > p { margin: 0 18px 10px 70px }
.step .call pre { max-height: 22em; margin: 2px 0 8px; padding: 8px 12px; overflow: auto; border: 1px solid var(--line); border-radius: 6px; background: var(--well) }
.step > p { font-size: 14px }
.step.flagged .call { margin-bottom: 0 }
.step > p a { margin-right: 6px; color: var(--tone); font: 600 13px var(--mono) }
.gap { padding: 7px 70px; background: var(--well); color: var(--muted); font-size: 13px }

table { width: 100%; border-collapse: collapse; font-size: 14px }
th, td { padding: 8px 18px; text-align: left; vertical-align: baseline }
th { background: var(--well) }
td { border-top: 1px solid var(--line) }
th:not(:first-child), td:not(:first-child) { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.history { display: flex; flex-wrap: wrap; gap: 3px; margin-top: 12px; padding: 14px 18px }
.history > * { width: 14px; height: 14px; border-radius: 3px; background: var(--tone) }
.history > .pass { opacity: .35 }
.commit + .commit { margin-top: 8px }
.commit > summary { display: flex; align-items: baseline; gap: 12px; padding: 10px 18px; background: var(--well) }
.commit > summary b { flex: 1; font-weight: 500 }
.commit > summary code { flex: none }
.commit > div:target { outline: none; scroll-margin-top: 64px }
.commit > div { border-top: 1px solid var(--line) }
.commit > div > p { padding: 14px 18px }
@media (max-width: 720px) {
  .excerpt { grid-auto-flow: row }
  .overview { gap: 0 }
  .step summary { padding-left: 0 }
  .step .call, .step > p { margin-left: 18px }
  .commit > summary { flex-wrap: wrap }
  .commit > summary b { flex-basis: 100%; order: 1 }
  th, td { padding-inline: 8px }
}
`;
