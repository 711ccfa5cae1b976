import { markup } from '../src/report/html/markup.ts';
import { renderPage } from '../src/report/html/page.ts';

const STYLE = `
form { display: grid; grid-template-columns: 1fr 1fr; gap: 12px 20px; margin-bottom: 16px; padding: 18px 20px }
form header { display: flex; justify-content: space-between; align-items: baseline; gap: 12px; margin-bottom: 4px; font-size: 14px }
form header b { font-weight: 600 }
textarea, input[type=text] {
  display: block; width: 100%; padding: 8px 10px; border: 1px solid var(--line); border-radius: 8px;
  background: var(--well); color: inherit; font: 12px/1.5 var(--mono); resize: vertical;
}
textarea { height: 82px; padding-bottom: 0 }
textarea:placeholder-shown { border-style: dashed; border-color: var(--muted) }
::placeholder { color: var(--muted) }
.choose { position: relative; flex: none; color: var(--note); cursor: pointer }
.choose:hover, .choose:focus-within { text-decoration: underline }
.choose input { position: absolute; width: 1px; height: 1px; opacity: 0 }

.tree { padding: 16px 12px; overflow-x: auto }
.tree svg { display: block; min-width: 860px; text-anchor: middle }
.tree path { fill: none; stroke: var(--line); stroke-width: 1.5 }
.tree rect { fill: var(--card); stroke: var(--line) }
.tree text { fill: var(--muted); font: 12px var(--mono) }
.tree .name { font: 12px system-ui, sans-serif }
.tree path.computed { stroke: var(--note); stroke-width: 2 }
.tree path.given { stroke: var(--muted) }
.tree path.hidden, .tree .hidden rect { stroke: var(--muted); stroke-opacity: .45; stroke-dasharray: 3 4 }
.tree .computed rect { fill: var(--tint); stroke: var(--tone); stroke-width: 1.5 }
.tree .computed text, .tree .given .hash { fill: var(--text) }
.tree .given rect { fill: var(--well); stroke: var(--muted) }
.legend { display: flex; flex-wrap: wrap; gap: 4px 24px; padding: 10px 20px; border-top: 1px solid var(--line); color: var(--muted); font-size: 13px }
.legend i { display: inline-block; width: 20px; height: 12px; margin-right: 8px; border: 1px solid var(--muted); border-radius: 4px; background: var(--well) }
.legend .computed { border-color: var(--tone); background: var(--tint) }
.legend .hidden { border-style: dashed; background: none; opacity: .6 }
@media (max-width: 720px) { form { grid-template-columns: 1fr } }
`;

const area = (name: string, label: string, hint: string) => markup`<div>
<header><label for="${name}"><b>${label}</b></label><label class="choose">Choose a file<input type="file" multiple></label></header>
<textarea id="${name}" name="${name}" spellcheck="false" placeholder="${hint}"></textarea>
</div>`;

const line = (name: string, label: string, hint: string) => markup`<div>
<header><label for="${name}"><b>${label}</b> <span class="muted">optional</span></label></header>
<input type="text" id="${name}" name="${name}" spellcheck="false" placeholder="${hint}">
</div>`;

export function renderVerifierPage(script: { source: string; digest: string }): string {
  const body = markup`<form class="card" autocomplete="off">
${area('document', 'Attestation or proof', 'Drop the JSON file here, or paste it')}
${area('key', 'Public key that you trust', 'Drop aegis.pub here, or paste it')}
${line('head', 'Head commit that you expect', "The commit's full id")}
${line('root', 'Root that you trust', 'In place of a key, or beside it')}
</form>
<div id="result" aria-live="polite"><noscript>This page needs JavaScript. It makes no network request.</noscript></div>`;
  return renderPage({ title: 'Aegis verifier', label: 'Verifier', style: STYLE, body, script });
}
