"use strict";const $=require("./common.cjs");var E=class{source;constructor(t){this.source=t}};function H(t){return t instanceof E?t.source:Array.isArray(t)?t.map(H).join(""):t===!1||t===null||t===void 0?"":String(t).split(/\r?\n/).map($.r).join(`
`).replace(/[&<>"']/g,e=>`&#${e.charCodeAt(0)};`)}var u=(t,...e)=>new E(t.map((a,r)=>a+H(e[r])).join("")),O=t=>t.split(/`([^`\n]+)`/).map((e,a)=>a%2?u`<code>${e}</code>`:e),de=`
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
`,pe=u`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 2 4 5v6c0 5.2 3.3 9.1 8 11 4.7-1.9 8-5.8 8-11V5z"/></svg>`;function ue({title:t,label:e,style:a,body:r,script:o}){let n=`default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'${o?`; script-src 'sha256-${o.digest}'`:""}`;return u`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new E(n)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${t}</title>
<style>${new E(de+a)}</style>
</head>
<body>
<header class="masthead">${pe}<b>Aegis</b><span>${e}</span></header>
<main>${r}</main>
${o&&u`<script>${new E(o.source)}</script>`}
</body>
</html>
`.source}var me={pass:"m7 12.5 3.4 3.4L17 8.8",warn:"M12 7v6m0 4v.1",fail:"m8 8 8 8m0-8-8 8",note:"M12 11v6m0-10v.1",idle:"M7.5 12h9"},ce={pass:"Pass",warn:"Warn",fail:"Fail",not_evaluated:"Not evaluated"},ge=t=>t==="not_evaluated"?"idle":t,U=t=>t.some($.t$5)?"fail":t.some(({waiver:e})=>!e)?"warn":"note",Z=(t,e)=>u`<span class="badge ${t}">${e}</span>`,fe=(t,e,a)=>u`<section class="banner ${t}">
<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${me[t]}"/></svg>
<div><h1>${e}</h1><p>${a}</p></div>
</section>`,he=t=>t.overall_passed?$.a$6(t)?"pass":"idle":"fail",ve=t=>u`<ol class="gates">${t.map(xe)}</ol>`;function xe(t){let{gate_id:e,status:a}=t;return u`<li class="card ${ge(a)}">
<b>${ce[a]}</b><span>${$.g$8(e)}</span>
${$.u$7(t).map(r=>u`<span class="muted">${r}</span>`)}
</li>`}var be=t=>u`<dl class="card claims">${t.map(([e,a])=>u`<dt>${e}</dt><dd>${a}</dd>`)}</dl>`,we=`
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
`,ye=0,K=0;function B(t){if(++ye%10==0&&Date.now()-K>=50){K=Date.now(),setTimeout(t,0);return}let{port1:e,port2:a}=new MessageChannel;e.onmessage=()=>{e.close(),t()},a.postMessage(void 0)}var Q=class se{diff(e,a,r={}){let o;typeof r=="function"?(o=r,r={}):"callback"in r&&(o=r.callback);let n=this.castInput(e,r),i=this.castInput(a,r),l=this.removeEmpty(this.tokenize(n,r)),s=this.removeEmpty(this.tokenize(i,r));return this.diffWithOptionsObj(l,s,r,o)}diffWithOptionsObj(e,a,r,o){var n;let i=m=>{let b=[];for(let k=m;k;){let F=k.previousComponent;delete k.previousComponent,b.push(k),k=F}b.reverse(),p&&(b=this.expandDiscarded(b,p,r));let y=this.buildValues(b,a,e);if(y=this.postProcess(y,r),o){B(function(){o(y)});return}else return y},l=1,s=e.length+a.length;r.maxEditLength!=null&&(s=Math.min(s,r.maxEditLength));let d=(n=r.timeout)!==null&&n!==void 0?n:1/0,g=Date.now()+d,w=e.map(m=>this.normalizeToken(m,r)),v=a.map(m=>this.normalizeToken(m,r)),p=this.buildDiscardPlan(e,a,w,v,r),h=p?p.discard.oldSkNorm:w,x=p?p.discard.newSkNorm:v,f=x.length,c=h.length;if(p&&(s-=p.discard.discardedOld+p.discard.discardedNew),s<0){o&&B(function(){o(void 0)});return}let C={oldPos:-1,lastComponent:void 0},N=this.extractCommon(C,x,h,0,r);if(C.oldPos+1>=c&&N+1>=f)return i(C.lastComponent);let P=f+1,S=new Array(c+f+3);S[P]=C;let D=-1/0,A=1/0;C.oldPos+1>=c&&(A=-1),N+1>=f&&(D=1);let V=()=>{for(let m=Math.max(D,-l);m<=Math.min(A,l);m+=2){let b,y=S[P+m-1],k=S[P+m+1];y&&(S[P+m-1]=void 0);let F=k&&k.oldPos-m<f,I=y&&y.oldPos+1<c;if(!F&&!I){S[P+m]=void 0;continue}if(!I||F&&y.oldPos<k.oldPos?b=this.addToPath(k,!0,!1,0,r):b=this.addToPath(y,!1,!0,1,r),N=this.extractCommon(b,x,h,m,r),b.oldPos+1>=c&&N+1>=f)return i(b.lastComponent)||!0;S[P+m]=b,b.oldPos+1>=c&&(A=Math.min(A,m-1)),N+1>=f&&(D=Math.max(D,m+1))}l++};if(o)(function m(){B(function(){if(l>s||Date.now()>g)return o(void 0);V()||m()})})();else for(;l<=s&&Date.now()<=g;){let m=V();if(m)return m}}addToPath(e,a,r,o,n){let i=e.lastComponent;return i&&!n.oneChangePerToken&&i.added===a&&i.removed===r?{oldPos:e.oldPos+o,lastComponent:{count:i.count+1,added:a,removed:r,previousComponent:i.previousComponent}}:{oldPos:e.oldPos+o,lastComponent:{count:1,added:a,removed:r,previousComponent:i}}}extractCommon(e,a,r,o,n){let i=a.length,l=r.length,s=e.oldPos,d=s-o,g=0;for(;d+1<i&&s+1<l&&this.equals(r[s+1],a[d+1],n);)d++,s++,g++,n.oneChangePerToken&&(e.lastComponent={count:1,previousComponent:e.lastComponent,added:!1,removed:!1});return g&&!n.oneChangePerToken&&(e.lastComponent={count:g,previousComponent:e.lastComponent,added:!1,removed:!1}),e.oldPos=s,d}equals(e,a,r){return r.comparator?r.comparator(e,a):e===a}normalizeToken(e,a){return a.ignoreCase&&typeof e=="string"?e.toLowerCase():e}buildDiscardPlan(e,a,r,o,n){if(n.comparator||this.equals!==se.prototype.equals)return;let i=Math.min(r.length,o.length),l=0;for(;l<i&&r[l]===o[l];)l++;let s=new Set;for(let p=l;p<r.length;p++)s.add(r[p]);let d=new Set;for(let p=l;p<o.length;p++)d.add(o[p]);function g(p,h){let x=[],f=[];for(let c=l;c<p.length;c++)!Number.isNaN(p[c])&&h.has(p[c])&&(x.push(p[c]),f.push(c));return{skNorm:x,skToOrig:f}}let w=g(r,d),v=g(o,s);return{prefixLen:l,discard:{oldSkNorm:w.skNorm,newSkNorm:v.skNorm,oldSkToOrig:w.skToOrig,newSkToOrig:v.skToOrig,discardedOld:r.length-l-w.skNorm.length,discardedNew:o.length-l-v.skNorm.length}}}expandDiscarded(e,a,r){let{prefixLen:o,discard:n}=a,i=o+n.discardedOld+n.oldSkNorm.length,l=o+n.discardedNew+n.newSkNorm.length,s=[];function d(h,x,f){if(r.oneChangePerToken)for(let c=0;c<h;c++)s.push({added:x,removed:f,count:1});else h&&s.push({added:x,removed:f,count:h})}d(o,!1,!1);let g=0,w=0,v=o,p=o;for(let h of e)if(h.added)w+=h.count;else if(h.removed)g+=h.count;else{let x=0;for(let f=0;f<h.count;f++){let c=n.oldSkToOrig[g++],C=n.newSkToOrig[w++];(c!==v||C!==p)&&(d(x,!1,!1),x=0,d(c-v,!1,!0),d(C-p,!0,!1)),x++,v=c+1,p=C+1}d(x,!1,!1)}return d(i-v,!1,!0),d(l-p,!0,!1),s}removeEmpty(e){let a=[];for(let r=0;r<e.length;r++)e[r]&&a.push(e[r]);return a}castInput(e,a){return e}tokenize(e,a){return Array.from(e)}join(e){return e.join("")}postProcess(e,a){return e}get useLongestToken(){return!1}buildValues(e,a,r){let o=e.length,n=0,i=0,l=0;for(;n<o;n++){let s=e[n];if(s.removed)s.value=this.join(r.slice(l,l+s.count)),l+=s.count;else{if(!s.added&&this.useLongestToken){let d=a.slice(i,i+s.count);d=d.map(function(g,w){let v=r[l+w];return v.length>g.length?v:g}),s.value=this.join(d)}else s.value=this.join(a.slice(i,i+s.count));i+=s.count,s.added||(l+=s.count)}}return e}};function X(t,e){let a;for(a=0;a<t.length&&a<e.length;a++)if(t[a]!=e[a])return t.slice(0,a);return t.slice(0,a)}function Y(t,e){let a;if(!t||!e||t[t.length-1]!=e[e.length-1])return"";for(a=0;a<t.length&&a<e.length;a++)if(t[t.length-(a+1)]!=e[e.length-(a+1)])return t.slice(-a);return t.slice(-a)}function J(t,e,a){if(t.slice(0,e.length)!=e)throw Error(`string ${JSON.stringify(t)} doesn't start with prefix ${JSON.stringify(e)}; this is a bug`);return a+t.slice(e.length)}function _(t,e,a){if(!e)return t+a;if(t.slice(-e.length)!=e)throw Error(`string ${JSON.stringify(t)} doesn't end with suffix ${JSON.stringify(e)}; this is a bug`);return t.slice(0,-e.length)+a}function M(t,e){return J(t,e,"")}function L(t,e){return _(t,e,"")}function G(t,e){return e.slice(0,ke(t,e))}function ke(t,e){let a=0;t.length>e.length&&(a=t.length-e.length);let r=e.length;t.length<e.length&&(r=t.length);let o=Array(r),n=0;o[0]=0;for(let i=1;i<r;i++){for(e[i]==e[n]?o[i]=o[n]:o[i]=n;n>0&&e[i]!=e[n];)n=o[n];e[i]==e[n]&&n++}n=0;for(let i=a;i<t.length;i++){for(;n>0&&t[i]!=e[n];)n=o[n];t[i]==e[n]&&n++}return n}function ee(t,e){let a=[];for(let r of Array.from(e.segment(t))){let o=r.segment;a.length&&/\s/.test(a[a.length-1])&&/\s/.test(o)?a[a.length-1]+=o:a.push(o)}return a}function R(t,e){if(e)return j(t,e)[1];let a;for(a=t.length-1;a>=0&&t[a].match(/\s/);a--);return t.substring(a+1)}function z(t,e){if(e)return j(t,e)[0];let a=t.match(/^\s*/);return a?a[0]:""}function j(t,e){if(!e)return[z(t),R(t)];if(e.resolvedOptions().granularity!="word")throw new Error('The segmenter passed must have a granularity of "word"');let a=ee(t,e),r=a[0],o=a[a.length-1],n=/\s/.test(r)?r:"",i=/\s/.test(o)?o:"";return[n,i]}var q="a-zA-Z0-9_\\u{AD}\\u{C0}-\\u{D6}\\u{D8}-\\u{F6}\\u{F8}-\\u{2C6}\\u{2C8}-\\u{2D7}\\u{2DE}-\\u{2FF}\\u{1E00}-\\u{1EFF}",$e=new RegExp(`[${q}]+|\\s+|[^${q}]`,"ug"),Ce=class extends Q{normalizeToken(t,e){return super.normalizeToken(t,e).trim()}tokenize(t,e={}){let a;if(e.intlSegmenter){let n=e.intlSegmenter;if(n.resolvedOptions().granularity!="word")throw new Error('The segmenter passed must have a granularity of "word"');a=ee(t,n)}else a=t.match($e)||[];let r=[],o=null;return a.forEach(n=>{/\s/.test(n)?o==null?r.push(n):r.push(r.pop()+n):o!=null&&/\s/.test(o)?r[r.length-1]==o?r.push(r.pop()+n):r.push(o+n):r.push(n),o=n}),r}join(t){return t.map((e,a)=>a==0?e:e.replace(/^\s+/,"")).join("")}postProcess(t,e){if(!t.length)return t;if(!e.oneChangePerToken)return te(t,e.intlSegmenter),t;let a=[],r=[t.shift()];for(let n of t)n.added==r[0].added&&n.removed==r[0].removed?r.push(n):(a.push({added:r[0].added,removed:r[0].removed,value:this.join(r.map(i=>i.value)),count:r.length}),r=[n]);a.push({added:r[0].added,removed:r[0].removed,value:this.join(r.map(n=>n.value)),count:r.length}),te(a,e.intlSegmenter);let o=[];for(let n of a)for(let[i,l]of this.tokenize(n.value,e).entries())o.push({added:n.added,removed:n.removed,value:i==0?l:l.substring(z(l,e.intlSegmenter).length),count:1});return o}},Me=new Ce;function te(t,e){let a=null,r=null,o=null;t.forEach(n=>{n.added?r=n:n.removed?o=n:((r||o)&&ae(a,o,r,n,e),a=n,r=null,o=null)}),(r||o)&&ae(a,o,r,null,e)}function ae(t,e,a,r,o){if(e&&a){let[n,i]=j(e.value,o),[l,s]=j(a.value,o);if(t){let d=X(n,l);t.value=_(t.value,l,d),e.value=M(e.value,d),a.value=M(a.value,d)}if(r){let d=Y(i,s);r.value=J(r.value,s,d),e.value=L(e.value,d),a.value=L(a.value,d)}}else if(a){if(t){let n=z(a.value,o);a.value=a.value.substring(n.length)}if(r){let n=z(r.value,o);r.value=r.value.substring(n.length)}}else if(t&&r){let n=z(r.value,o),[i,l]=j(e.value,o),s=X(n,i);e.value=M(e.value,s);let d=Y(M(n,s),l);e.value=L(e.value,d),r.value=J(r.value,n,d),t.value=_(t.value,n,n.slice(0,n.length-d.length))}else if(r){let n=z(r.value,o),i=R(e.value,o),l=G(i,n);e.value=L(e.value,l)}else if(t){let n=R(t.value,o),i=z(e.value,o),l=G(n,i);e.value=M(e.value,l)}}var ze=class extends Q{tokenize(t){let e=new RegExp(`(\\r?\\n)|[${q}]+|[^\\S\\n\\r]+|[^${q}]`,"ug");return t.match(e)||[]}},Pe=new ze;function Se(t,e,a){return Pe.diff(t,e,a)}var Te=60,Ne=.4;function re({path:t},{before:e,after:a}={}){let[r="",o=""]=[e?.trimEnd(),a?.trimEnd()];if(!r)return o&&W(T(void 0,o));if(!t)return o?W(T("Evidence",r),T("Claim",o)):W(T(void 0,r));let[n,i]=Ee(r,o);return W(T("Before",n),T("After",o?i:u`<i class="muted">removed</i>`))}function Ee(t,e){let a=Se(t,e,{maxEditLength:Te})??[];if(a.reduce((o,{value:n,added:i,removed:l})=>i||l?o:o+n.length,0)<=Ne*Math.min(t.length,e.length))return[t,e];let r=a.map(({value:o,added:n,removed:i},l)=>n||i||o===" "&&l>0&&l<a.length-1?[!n&&u`<del>${o}</del>`,!i&&u`<ins>${o}</ins>`]:[o,o]);return[r.map(([o])=>o),r.map(([,o])=>o)]}var W=(...t)=>u`<div class="card excerpt">${t}</div>`,T=(t,e)=>u`<figure>${t&&u`<figcaption class="caption">${t}</figcaption>`}<pre>${e}</pre></figure>`;function ne(t){let{blocking:e,warnings:a,waived:r}=$.w(t);return[...e,...a,...r]}function oe(t,e,{anchorOf:a,stepAnchorOf:r}={}){let{id:o,rule:n,message:i,waiver:l}=t,s=U([t]),d=r?.(t),g=d?u`<a href="#${d}">${$.b(t)}</a>`:$.b(t);return u`<article class="finding ${s}"${a&&u` id="${a(t)}"`}>
<header>${Z(s,l?"waived":$.t$5(t)?"blocked":"warning")}<p>${O(i)}</p></header>
<div class="place"><span>${g}</span><span>${n} · id ${o}</span></div>
${e}${l&&u`<p class="waiver">Waived by ${l.by.join(", ")||"policy"}: ${l.reason}</p>`}
</article>`}function Oe(t,e,a){return[...Map.groupBy(ne(t),({rule:r})=>r)].map(([r,o])=>{let n=e.get(r);return u`<section class="card rule">
<header>${ie(r,n)}</header>
${o.map(i=>oe(i,re(i,t.excerpts[i.id]),a))}
${n&&u`<footer>${le(n)}</footer>`}
</section>`})}var ie=(t,e)=>u`<h3><code>${t}</code><span>${e?.gate&&$.g$8(e.gate)}</span></h3>
<p class="muted">${e&&O(e.summary)}</p>`,le=({remedy:t,rationale:e})=>u`<div class="advice"><p><b>Fix.</b> ${O(t)}</p><details><summary>Why it matters</summary><p>${O(e)}</p></details></div>`;exports.Be=ve,exports.E=O,exports.Fe=ue,exports.He=we,exports.Je=be,exports.Me=le,exports.We=ie,exports._e=fe,exports.d=u,exports.ge=ne,exports.ht=Oe,exports.le=U,exports.me=re,exports.pe=Z,exports.qe=he,exports.xe=oe;
