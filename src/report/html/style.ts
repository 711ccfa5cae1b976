/** What every page shares. A `pass`, `warn`, `fail`, `note` or `idle` class sets `--tone` and `--tint` beneath it. */
export const BASE_STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --well: #f5f6f8; --line: #dcdfe5; --text: #1a1e26; --muted: #596273;
  --pass: #13753b; --warn: #8a5a00; --fail: #c0262d; --note: #2457c5;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1117; --card: #171b23; --well: #11141b; --line: #2d3340; --text: #e5e8ee; --muted: #98a1b2;
    --pass: #52c77e; --warn: #e5b043; --fail: #ff7b7b; --note: #7eaaff;
  }
}
.pass { --tone: var(--pass) } .warn { --tone: var(--warn) } .fail { --tone: var(--fail) }
.note { --tone: var(--note) } .idle { --tone: var(--muted) }
.pass, .warn, .fail, .note, .idle { --tint: color-mix(in srgb, var(--tone) 9%, var(--card)) }

* { box-sizing: border-box }
body {
  max-width: 1120px; margin: 0 auto; padding: 0 20px 64px; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif; overflow-wrap: anywhere;
}
h1, h2, h3, p, pre, dl, dd, ol, figure { margin: 0 }
h2 { margin: 36px 0 12px; font-size: 18px }
a { color: var(--note) }
code, pre { font: 13px/1.55 var(--mono); unicode-bidi: isolate }
p code { padding: 1px 5px; border-radius: 5px; background: color-mix(in srgb, var(--muted) 14%, transparent); font-size: .86em }
pre { white-space: pre-wrap; tab-size: 4 }
summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--note); outline-offset: 1px }
.muted { color: var(--muted) }
.card { border: 1px solid var(--line); border-radius: 10px; background: var(--card); overflow: hidden }
.caption { color: var(--muted); font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }
.badge {
  flex: none; padding: 1px 9px; border: 1px solid color-mix(in srgb, var(--tone) 35%, transparent); border-radius: 99px;
  background: var(--tint); color: var(--tone); font-size: 12px; font-weight: 600; white-space: nowrap;
}

.masthead { display: flex; align-items: center; gap: 8px; padding: 20px 0; font-size: 16px }
.masthead svg { width: 22px; fill: var(--note) }
.masthead span { color: var(--muted) }

.banner {
  display: flex; align-items: center; gap: 18px; padding: 22px 24px; border-radius: 12px; background: var(--tint);
  border: 1px solid color-mix(in srgb, var(--tone) 40%, transparent);
}
.banner svg { flex: none; width: 48px; border-radius: 50%; background: var(--tone) }
.banner path { fill: none; stroke: var(--card); stroke-width: 2.2; stroke-linecap: round; stroke-linejoin: round }
.banner h1 { color: var(--tone); font-size: 26px; line-height: 1.25 }

.gates { display: grid; grid-template-columns: repeat(auto-fit, minmax(136px, 1fr)); gap: 10px; margin-top: 12px; padding: 0 }
.gates li { display: flex; flex-direction: column; padding: 11px 12px 10px; box-shadow: inset 0 3px var(--tone); font-size: 13px }
.gates .idle { border-style: dashed; box-shadow: none; background: none; color: var(--muted) }
.gates b { color: var(--tone); font-size: 15px }
.gates .idle b { font-weight: 400 }

.finding { padding: 14px 18px; border-top: 1px solid var(--line); box-shadow: inset 3px 0 var(--tone) }
.finding > header { display: flex; align-items: baseline; gap: 10px }
.finding > header p { font-weight: 500 }
:target { outline: 2px solid var(--note); outline-offset: -2px }
.place { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 16px; margin-top: 6px; color: var(--muted); font: 12px/1.6 var(--mono) }
.finding:first-child { border-top: 0 }
.waiver { margin-top: 8px; padding: 6px 12px; border-radius: 6px; background: var(--tint); font-size: 14px }

.claims { display: grid; grid-template-columns: max-content 1fr; gap: 6px 28px; padding: 16px 20px; align-items: baseline }
.claims dt { color: var(--muted); font-size: 14px }
.claims dd { font: 13px/1.55 var(--mono) }
.footnote { margin-top: 12px; color: var(--muted); font-size: 13px }
@media (max-width: 720px) {
  body { padding-inline: 12px }
  .banner { gap: 12px; padding: 16px }
  .banner svg { width: 32px }
  .banner h1 { font-size: 19px }
  .claims { grid-template-columns: 1fr; gap: 0 }
  .claims dd { margin-bottom: 8px }
}
`;
