"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const s=require("./chunk-DRPFIENK.cjs"),a=require("./common.cjs"),_=require("./chunk-UNWLLJ6S.cjs"),M=require("./chunk-7GVZ76GY.cjs");require("./chunk-RACELD63.cjs"),require("./chunk-DU7QIVRS.cjs"),require("./chunk-3CZFXF3Q.cjs");const O=require("node:util");var C=200,q=3e3,x=3e4,E=["command","cmd","pattern","query","file_path","path","url","description"],w=({id:e})=>`finding-${e}`,j=e=>_.f(O.stripVTControlCharacters(e)),h=e=>a.i$1(j(e).trim(),C).replace(/\s+/g," ");function k(e,t=q){let n=j(e).trimEnd();if(n.length<=t)return n;let r=`[${a.s$1(n.length-t,"character")} left out]`;return[n.slice(0,t/2),r,n.slice(-t/2)].join(`

`).toWellFormed()}function f(e){return Array.isArray(e)?e.map(f).join(e.some(a.u$2)?`
`:" "):a.u$2(e)?Object.entries(e).map(([t,n])=>`${t}: ${f(n)}`).join(`
`):String(e)}function R({step:{args:e,output:t},reads:n,writes:r,commands:i}){let o=u=>`[not shown: the step ${u}]`,l=r.find(a.c$3);if(l)return{gist:l,call:o("writes a file that may hold credentials")};let c=n.some(a.c$3)||i.some(({program:u})=>/^(?:print)?env$/.test(u)),p=E.find(u=>e[u]!==void 0);return{gist:f(p?e[p]:e),call:f(e),output:t&&c?o("may print credentials"):t}}function T(e,t,n=[]){let{number:r,tool:i,status:o,agent:l,at:c}=e.step,{gist:p,call:u,output:v}=R(e),d=n.length>0,g=d?x:q,m=($,b)=>b&&s.d`<div class="caption">${$}</div><pre>${k(b,g)}</pre>`;return s.d`<li class="step${d&&` flagged ${s.le(n)}`}" id="${t}">
<details${d&&" open"}><summary>
<span class="number">${r}</span><b class="tool">${h(i)||"no tool"}</b>
<code>${h(p)}</code>
${l&&s.pe("note",a.i$1(h(l),24))}${o!=="ok"&&o!=="unknown"&&s.pe("idle",o)}
${c&&s.d`<time class="muted" title="${c}">${c.slice(11,19)}</time>`}
</summary><div class="call">${m("Call",u)}${m("Output",v)}</div></details>
${n.map($=>s.d`<p><a href="#${w($)}">${$.rule}</a> ${s.E($.message)}</p>`)}
</li>`}var B=150,F=[-2,-1,0,1,2],I=160,y=(e,t)=>`step-${e+1}-${t}`;function S(e,{run:t}){return e.length===1?0:e.findIndex(({run_id:n})=>_.f(n)===t)}function V(e,t){let n=S(e,t);return t.step&&e[n]?.tool_trajectory?.[t.step-1]?y(n,t.step):void 0}function W(e,t){let n=Map.groupBy(t,r=>S(e,r));return e.map((r,i)=>{let{run_id:o,agent_id:l,model_id:c,task_prompt:p,tool_trajectory:u,final_response:v}=r,d=u??[],g=Map.groupBy(n.get(i)??[],({step:$})=>$),m=[l,c,u?a.s$1(d.length,"step"):"no steps recorded"];return s.d`<h2>Run ${h(o)} <small class="muted">${h(m.filter(Boolean).join(" \xB7 "))}</small></h2>
<section class="card">
${d.length>1&&D(d,g,i)}${A("Task",p)}
${d.length>0&&s.d`<ol class="steps">${G(M.Ot(r),g,i)}</ol>`}${A("Response",v)}
</section>`})}var A=(e,t)=>t&&s.d`<div class="speech"><div class="caption">${e}</div><p dir="auto">${k(t)}</p></div>`;function D(e,t,n){let r=Math.ceil(e.length/I),i=Array.from({length:Math.ceil(e.length/r)},(o,l)=>{let c=e.slice(l*r,(l+1)*r).flatMap(({number:u})=>t.get(u)??[]),p=c[0]?.step;return p?s.d`<a class="${s.le(c)}" href="#${y(n,p)}" title="Step ${p}"></a>`:s.d`<i></i>`});return s.d`<nav class="overview" aria-label="Steps with findings">${i}</nav>`}function G(e,t,n){let r=e.filter(({step:{number:i}})=>i<=B||i>e.length-B||F.some(o=>t.has(i+o)));return r.map((i,o)=>{let{number:l}=i.step,c=l-(r[o-1]?.step.number??0)-1;return[c>0&&s.d`<li class="gap">${a.s$1(c,"step")} with no findings left out</li>`,T(i,y(n,l),t.get(l))]})}async function H({evidence:e,judgement:{excerpts:t},attestation:n}){let r={...n,excerpts:t},i=a.c(r),o=s.ht(r,await a.e(r),{anchorOf:w,stepAnchorOf:c=>V(e.runs,c)}),l=s.d`${s._e(s.qe(r),a.k(r),J(e))}
${s.Be(r.gate_verdicts)}
${i.length>0&&s.d`<h2>Findings</h2>${o}`}
${W(e.runs,i)}
<h2>Certificate</h2>
${s.Je(a.v$1(n))}
<p class="footnote">This page is a report and is not signed. It can hold code, commands and prompts, so share it with care.</p>`;return s.Fe({title:`Aegis: ${a.k(r)}`,label:"Report",style:s.He,body:l})}function J({change:e,runs:t}){return`Aegis read ${[e&&a.s$1(e.files.length,"changed file"),t.length&&`${a.s$1(t.length,"run")}, as reported by whoever supplied ${t.length>1?"them":"it"}`].filter(Boolean).join(" and ")||"nothing"}.`}exports.renderHtml=H;
