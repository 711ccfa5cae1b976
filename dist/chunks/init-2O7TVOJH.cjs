"use strict";
var _=Object.defineProperty;var P=Object.getOwnPropertyDescriptor;var H=Object.getOwnPropertyNames;var R=Object.prototype.hasOwnProperty;var Y=(e,t)=>{for(var o in t)_(e,o,{get:t[o],enumerable:!0})},z=(e,t,o,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let a of H(t))!R.call(e,a)&&a!==o&&_(e,a,{get:()=>t[a],enumerable:!(r=P(t,a))||r.enumerable});return e};var L=e=>z(_({},"__esModule",{value:!0}),e);var le={};Y(le,{define:()=>K});module.exports=L(le);var p=require("./chunk-QGA3YPPZ.cjs"),y=require("./chunk-XX56H6X7.cjs"),T=require("./chunk-N6NPLJMJ.cjs"),v=require("./chunk-PED4N2DC.cjs"),d=require("./chunk-OEHNZS33.cjs"),de=require("./chunk-L3F43VHJ.cjs"),fe=require("./chunk-7KJJNDZP.cjs"),W=require("./chunk-K2PVP6KP.cjs"),E=require("./chunk-T5CBZ7K7.cjs"),ge=require("./chunk-VZNRMQ6A.cjs"),b=require("./chunk-PJ6H5TN4.cjs"),w=require("./chunk-5OKVLIIJ.cjs"),G=require("./chunk-7AFRXXGI.cjs"),we=require("./chunk-ACTEDWMQ.cjs"),C=require("./chunk-LISUIYIY.cjs"),m=require("./chunk-GU3F53KO.cjs"),ye=require("./chunk-HZKX5PP7.cjs"),f=require("./chunk-MG3MRQZ5.cjs"),ve=require("./chunk-WA3QV7TI.cjs"),c=require("./chunk-I3CNV6JZ.cjs"),be=require("./chunk-BEPGGPVO.cjs"),k=require("node:fs/promises"),l=require("node:path"),I=require("node:fs"),J=require("node:fs/promises"),i=require("node:path"),B=/\baegis(?:\.cjs|\.cmd)?["']? +hook\b/,S="aegis hook";async function D(e,t,o=Q()){let r=p.a.find(g=>g.name===e);if(!r)throw new c.a(`There is no hook for "${e}". Name one of ${p.b.join(", ")}.`);let a=(0,i.join)(t,r.settings),s=(0,I.existsSync)(a)?await(0,m.e)(a):"",u=s.trim()?(0,f.c)(s,a):{};if(!(0,f.a)(u))throw new c.a(`${a}: should hold a JSON object. Correct it.`);let n=u.hooks??={};if(!(0,f.a)(n))throw new c.a(`${a}: hooks should be an object. Correct it.`);let h=!1;for(let g of[r.protocol.beforeTool,r.protocol.endOfTurn]){let A=n[g]??=[];if(!Array.isArray(A))throw new c.a(`${a}: hooks.${g} should be a list. Correct it.`);F(A)||(A.push({hooks:[{type:"command",command:o+(r.commandSuffix??"")}]}),h=!0)}if(!h)return{path:a,changed:h};await V(a,U(s,u));let $=o===S?"":" `aegis` is not on PATH, so the hook names its path on this machine.";return{path:a,changed:h,next:r.next+$}}var F=e=>(0,d.b)(e).some(({hooks:t})=>(0,d.b)(t).some(({command:o})=>B.test((0,d.c)(o)??"")));function Q(){return(process.env.PATH??"").split(i.delimiter).filter(e=>!e.includes("node_modules")).some(e=>e&&(0,I.existsSync)((0,i.join)(e,"aegis")))?S:(0,C.b)(["node",(process.argv[1]??"").replaceAll(i.sep,"/"),"hook"])}function U(e,t){let o=`${JSON.stringify(t,null,/^[ \t]+(?=")/m.exec(e)?.[0]??2)}
`;return e.includes(`\r
`)?o.replaceAll(`
`,`\r
`):o}async function V(e,t){try{await(0,J.mkdir)((0,i.dirname)(e),{recursive:!0}),await(0,m.h)(e,t)}catch(o){throw(0,m.c)(e,o)}}var j="<owner>/aegis@<commit>",x=`if: >-
      github.event_name != 'issue_comment' || (github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/aegis') || contains(github.event.changes.body.from, '/aegis')))`,N=`pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:`,X=e=>`aegis (refs/heads/${e})`;function M({action:e,reportOnly:t},o=[]){let r=t?[...o,"report-only: true"]:o;return[`- uses: ${e}`,...r.length?["  with:"]:[],...r.map(a=>`    ${a}`)].join(`
      `)}var Z=e=>`name: Aegis
on:
  ${N}
  issue_comment:
permissions: {}
jobs:
  aegis:
    # The name holds the target branch, so that a pass against one branch never counts for another.
    name: aegis (\${{ github.event.merge_group.base_ref || format('refs/heads/{0}', github.base_ref) }})
    ${x}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # to comment
      actions: write # to judge again when a waiver is posted
    steps:
      ${M(e)}
`,ee=()=>`# Its only task is to start aegis.yml, which runs from the default branch.
name: Aegis trigger
on:
  ${N}
permissions: {}
jobs:
  trigger:
    runs-on: ubuntu-latest
    steps:
      - run: 'true'
`,te=e=>`name: Aegis
on:
  workflow_run:
    workflows: [Aegis trigger]
    types: [completed]
  issue_comment:
permissions: {}
jobs:
  aegis:
    ${x}
    runs-on: ubuntu-latest
    # Limit this environment to the default branch. Never check out or run a pull request's code in this job.
    environment: aegis
    permissions:
      contents: read
      actions: read # to read artifacts
      pull-requests: write # to comment
      statuses: write # to report on the pull request's head
    steps:
      ${M(e,["commit-status: true","signing-key: ${{ secrets.AEGIS_SIGNING_KEY }}"])}
`,q=".github/workflows/aegis.yml",oe=".github/workflows/aegis-trigger.yml",ae=({authorsMayWaive:e})=>`# Aegis reads this file from the default branch, so a pull request cannot relax its own check.
preset: default

waivers:
  # A lone maintainer needs true. It also lets an agent that acts under their login waive its own findings.
  allow_author: ${e}

# Pull requests that fail unless they bring the agent's run:
# require_run:
#   authors: [Copilot]
#   branches: ['claude/*', 'codex/*', 'copilot/*']
`;function re(e){let t=new Map([[q,e.hardened?te(e):Z(e)]]);return e.hardened&&t.set(oe,ee()),t.set(w.a,ae(e))}function ie({action:e,hardened:t,reportOnly:o},r){let a=t?(0,W.b)(r):X(r);return[e===j&&`In ${q}, replace ${j} with the repository that holds your copy of Aegis and a commit of it.`,t&&"Make a key with `aegis keygen --out ~/aegis-key`, and give aegis.pub to whoever will verify.",t&&`In Settings > Environments, create "aegis", limit it to the branch ${r}, and add aegis.key as its secret AEGIS_SIGNING_KEY.`,`Commit these files to ${r}.`,`In Settings > Rules, require the status check "${a}" for ${r}.`,"Require a code owner's review of .github/, since a changed workflow can imitate that check.",o&&`When the findings look right, remove report-only from ${q}.`].filter(s=>typeof s=="string")}var se=/^[\w.-]+\/[\w./-]+@[\w./-]+$/;function K(e){e.option("--repo <dir>","the repository",".").option("--action <owner/repository@commit>","where your copy of the Action is (default: a placeholder)").option("--hardened","judge from the default branch, with a signing key and a commit status").option("--report-only","report findings without failing the check").option("--authors-may-waive","let a pull request's author waive its findings, as a lone maintainer must").option("--no-authors-may-waive","take waivers only from other people").addOption(new T.d("--hook <agent>","add Aegis to an agent's hooks, and leave the Action alone").choices(p.b).conflicts(["action","hardened","reportOnly","authorsMayWaive"])).action(ne)}async function ne(e){let t=(await new b.c(e.repo).run(["rev-parse","--show-toplevel"])).trimEnd(),o=e.hook?await he(t,e.hook):await me(t,await(0,b.d)(t,E.e),e);(0,v.b)(o.map(G.b).join(`
`))}async function he(e,t){let{path:o,changed:r,next:a}=await D(t,e);return[r?`Added the hook to ${o}`:`${o} already has the hook.`,...a?[a]:[]]}async function me(e,t,o){if(o.action!==void 0&&!se.test(o.action))throw new c.a("--action must have the form owner/repository@commit.");let r=await O((0,l.join)(e,w.a)),a=o.authorsMayWaive??(!r&&await ue()),s={...o,action:o.action??j,authorsMayWaive:a},u=[];for(let[n,h]of re(s)){let $=await ce((0,l.join)(e,n),h);u.push($?`Wrote ${n}`:`Kept ${n} as it was. To have it written anew, move it away first.`)}return[...u,"","What is left to do:",...ie(s,t).map((n,h)=>`${h+1}. ${n}`)]}async function ue(){return(0,y.a)()?(0,y.b)("May a pull request's author waive its findings? A lone maintainer needs this."):((0,v.e)(`authors may not waive their own findings. A lone maintainer should set waivers.allow_author in ${w.a}.`),!1)}var O=async e=>await(0,k.lstat)(e).catch(()=>{})!==void 0;async function ce(e,t){return await O(e)?!1:(await(0,k.mkdir)((0,l.dirname)(e),{recursive:!0}).catch(o=>{throw(0,m.c)((0,l.dirname)(e),o)}),await(0,m.h)(e,t),!0)}0&&(module.exports={define});
