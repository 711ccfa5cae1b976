"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const s=require("./chunk-OUYBSMEC.cjs"),l=require("./common.cjs"),w=require("./chunk-UNWLLJ6S.cjs"),C=require("./chunk-YUMLHK4H.cjs");require("./chunk-OORQUALP.cjs"),require("./chunk-AOGRSVDL.cjs"),require("./chunk-3CZFXF3Q.cjs");const M=require("node:util");var B=200,_=3e3,U=3e4,x=["command","cmd","pattern","query","file_path","path","url","description"],j=({id:e})=>`finding-${e}`,q=e=>w.f(M.stripVTControlCharacters(e)),h=e=>l.i$1(q(e).trim(),B).replace(/\s+/g," ");function k(e,t=_){let n=q(e).trimEnd();if(n.length<=t)return n;let r=`[${l.s$1(n.length-t,"character")} left out]`;return[n.slice(0,t/2),r,n.slice(-t/2)].join(`

`).toWellFormed()}function f(e){return Array.isArray(e)?e.map(f).join(e.some(l.u$2)?`
`:" "):l.u$2(e)?Object.entries(e).map(([t,n])=>`${t}: ${f(n)}`).join(`
`):String(e)}function E({step:{args:e,output:t},reads:n,writes:r,commands:i}){let o=d=>`[not shown: the step ${d}]`,a=r.find(l.c$3);if(a)return{gist:a,call:o("writes a file that may hold credentials")};let c=n.some(l.c$3)||i.some(({program:d})=>/^(?:print)?env$/.test(d)),u=x.find(d=>e[d]!==void 0);return{gist:f(u?e[u]:e),call:f(e),output:t&&c?o("may print credentials"):t}}function F(e,t,n=[]){let{number:r,tool:i,status:o,agent:a,at:c}=e.step,{gist:u,call:d,output:v}=E(e),p=n.length>0,m=p?U:_,g=($,b)=>b&&s.d`<div class="caption">${$}</div><pre>${k(b,m)}</pre>`;return s.d`<li class="step${p&&` flagged ${s.pe(n)}`}" id="${t}">
<details${p&&" open"}><summary>
<span class="number">${r}</span><b class="tool">${h(i)||"no tool"}</b>
<code>${h(u)}</code>
${a&&s.de("note",l.i$1(h(a),24))}${o!=="ok"&&o!=="unknown"&&s.de("idle",o)}
${c&&s.d`<time class="muted" title="${c}">${c.slice(11,19)}</time>`}
</summary><div class="call">${g("Call",d)}${g("Output",v)}</div></details>
${n.map($=>s.d`<p><a href="#${j($)}">${$.rule}</a> ${s.E($.message)}</p>`)}
</li>`}var O=150,H=[-2,-1,0,1,2],J=160,y=(e,t)=>`step-${e+1}-${t}`;function S(e,{run:t}){return e.length===1?0:e.findIndex(({run_id:n})=>w.f(n)===t)}function L(e,t){let n=S(e,t);return t.step&&e[n]?.tool_trajectory?.[t.step-1]?y(n,t.step):void 0}function R(e,t){let n=l.y$1(t,r=>S(e,r));return e.map((r,i)=>{let{run_id:o,agent_id:a,model_id:c,task_prompt:u,tool_trajectory:d,final_response:v}=r,p=d??[],m=l.y$1(n.get(i)??[],({step:$})=>$),g=[a,c,d?l.s$1(p.length,"step"):"no steps recorded"];return s.d`<h2>Run ${h(o)} <small class="muted">${h(g.filter(Boolean).join(" \xB7 "))}</small></h2>
<section class="card">
${p.length>1&&T(p,m,i)}${A("Task",u)}
${p.length>0&&s.d`<ol class="steps">${W(C.Ot(r),m,i)}</ol>`}${A("Response",v)}
</section>`})}var A=(e,t)=>t&&s.d`<div class="speech"><div class="caption">${e}</div><p dir="auto">${k(t)}</p></div>`;function T(e,t,n){let r=Math.ceil(e.length/J),i=Array.from({length:Math.ceil(e.length/r)},(o,a)=>{let c=e.slice(a*r,(a+1)*r).flatMap(({number:d})=>t.get(d)??[]),u=c[0]?.step;return u?s.d`<a class="${s.pe(c)}" href="#${y(n,u)}" title="Step ${u}"></a>`:s.d`<i></i>`});return s.d`<nav class="overview" aria-label="Steps with findings">${i}</nav>`}function W(e,t,n){let r=e.filter(({step:{number:i}})=>i<=O||i>e.length-O||H.some(o=>t.has(i+o)));return r.map((i,o)=>{let{number:a}=i.step,c=a-(r[o-1]?.step.number??0)-1;return[c>0&&s.d`<li class="gap">${l.s$1(c,"step")} with no findings left out</li>`,F(i,y(n,a),t.get(a))]})}async function Y({evidence:e,judgement:{excerpts:t},attestation:n}){let r={...n,excerpts:t},i=l.c(r),o=s.wt(r,await l.e$1(r),{anchorOf:j,stepAnchorOf:c=>L(e.runs,c)}),a=s.d`${s.qe(s.Be(r),l.k(r),I(e))}
${s.Je(r.gate_verdicts)}
${i.length>0&&s.d`<h2>Findings</h2>${o}`}
${R(e.runs,i)}
<h2>Certificate</h2>
${s.Ge(l.v$1(n))}
<p class="footnote">This page is a report and is not signed. It can hold code, commands and prompts, so share it with care.</p>`;return s.Ne({title:`Aegis: ${l.k(r)}`,label:"Report",style:s.Ue,body:a})}function I({change:e,runs:t}){return`Aegis read ${[e&&l.s$1(e.files.length,"changed file"),t.length&&`${l.s$1(t.length,"run")}, as reported by whoever supplied ${t.length>1?"them":"it"}`].filter(Boolean).join(" and ")||"nothing"}.`}exports.renderHtml=Y;
