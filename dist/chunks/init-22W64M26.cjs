"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const o=require("./common.cjs"),p=require("./chunk-M4XPDACA.cjs"),_=require("../aegis.cjs"),j=require("./chunk-UZ4IIUNE.cjs"),y=require("./chunk-GNZWJHF2.cjs"),g=require("node:fs/promises"),r=require("node:path"),$=require("node:fs");var S=/\baegis(?:\.cjs|\.cmd)?["']? +hook\b/,v="aegis hook";async function I(e,n,t=N()){let i=o.t$6.find(l=>l.name===e);if(!i)throw new o.n(`There is no hook for "${e}". Name one of ${o.s$6.join(", ")}.`);let a=r.join(n,i.settings),s=$.existsSync(a)?await o.k$3(a):"",c=s.trim()?o.f$5(s,a):{};if(!o.u$2(c))throw new o.n(`${a}: should hold a JSON object. Correct it.`);let u=c.hooks??={};if(!o.u$2(u))throw new o.n(`${a}: hooks should be an object. Correct it.`);let h=!1;for(let l of[i.protocol.beforeTool,i.protocol.endOfTurn]){let m=u[l]??=[];if(!Array.isArray(m))throw new o.n(`${a}: hooks.${l} should be a list. Correct it.`);M(m)||(m.push({hooks:[{type:"command",command:t+(i.commandSuffix??"")}]}),h=!0)}if(!h)return{path:a,changed:h};await x(a,O(s,c));let d=t===v?"":" `aegis` is not on PATH, so the hook names its path on this machine.";return{path:a,changed:h,next:i.next+d}}var M=e=>o.w$2(e).some(({hooks:n})=>o.w$2(n).some(({command:t})=>S.test(o.s$7(t)??"")));function N(){return(process.env.PATH??"").split(r.delimiter).filter(e=>!e.includes("node_modules")).some(e=>e&&$.existsSync(r.join(e,"aegis")))?v:o.n$6(["node",(process.argv[1]??"").replaceAll(r.sep,"/"),"hook"])}function O(e,n){let t=`${JSON.stringify(n,null,/^[ \t]+(?=")/m.exec(e)?.[0]??2)}
`;return e.includes(`\r
`)?t.replaceAll(`
`,`\r
`):t}async function x(e,n){try{await g.mkdir(r.dirname(e),{recursive:!0}),await o.O$1(e,n)}catch(t){throw o.f$6(e,t)}}var w="<owner>/aegis@<commit>",k=`if: >-
      github.event_name != 'issue_comment' || (github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/aegis') || contains(github.event.changes.body.from, '/aegis')))`,b=`pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:`,W=e=>`aegis (refs/heads/${e})`;function A({action:e,reportOnly:n},t=[]){let i=n?[...t,"report-only: true"]:t;return[`- uses: ${e}`,...i.length?["  with:"]:[],...i.map(a=>`    ${a}`)].join(`
      `)}var G=e=>`name: Aegis
on:
  ${b}
  issue_comment:
permissions: {}
jobs:
  aegis:
    # The name holds the target branch, so that a pass against one branch never counts for another.
    name: aegis (\${{ github.event.merge_group.base_ref || format('refs/heads/{0}', github.base_ref) }})
    ${k}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # to comment
      actions: write # to judge again when a waiver is posted
    steps:
      ${A(e)}
`,T=()=>`# Its only task is to start aegis.yml, which runs from the default branch.
name: Aegis trigger
on:
  ${b}
permissions: {}
jobs:
  trigger:
    runs-on: ubuntu-latest
    steps:
      - run: 'true'
`,C=e=>`name: Aegis
on:
  workflow_run:
    workflows: [Aegis trigger]
    types: [completed]
  issue_comment:
permissions: {}
jobs:
  aegis:
    ${k}
    runs-on: ubuntu-latest
    # Limit this environment to the default branch. Never check out or run a pull request's code in this job.
    environment: aegis
    permissions:
      contents: read
      actions: read # to read artifacts
      pull-requests: write # to comment
      statuses: write # to report on the pull request's head
    steps:
      ${A(e,["commit-status: true","signing-key: ${{ secrets.AEGIS_SIGNING_KEY }}"])}
`,f=".github/workflows/aegis.yml",E=".github/workflows/aegis-trigger.yml",J=({authorsMayWaive:e})=>`# Aegis reads this file from the default branch, so a pull request cannot relax its own check.
preset: default

waivers:
  # A lone maintainer needs true. It also lets an agent that acts under their login waive its own findings.
  allow_author: ${e}

# Pull requests that fail unless they bring the agent's run:
# require_run:
#   authors: [Copilot]
#   branches: ['claude/*', 'codex/*', 'copilot/*']
`;function P(e){let n=new Map([[f,e.hardened?C(e):G(e)]]);return e.hardened&&n.set(E,T()),n.set(o.o$3,J(e))}function K({action:e,hardened:n,reportOnly:t},i){let a=n?o.i$2(i):W(i);return[e===w&&`In ${f}, replace ${w} with the repository that holds your copy of Aegis and a commit of it.`,n&&"Make a key with `aegis keygen --out ~/aegis-key`, and give aegis.pub to whoever will verify.",n&&`In Settings > Environments, create "aegis", limit it to the branch ${i}, and add aegis.key as its secret AEGIS_SIGNING_KEY.`,`Commit these files to ${i}.`,`In Settings > Rules, require the status check "${a}" for ${i}.`,"Require a code owner's review of .github/, since a changed workflow can imitate that check.",t&&`When the findings look right, remove report-only from ${f}.`].filter(s=>typeof s=="string")}var H=/^[\w.-]+\/[\w./-]+@[\w./-]+$/;function U(e){e.option("--repo <dir>","the repository",".").option("--action <owner/repository@commit>","where your copy of the Action is (default: a placeholder)").option("--hardened","judge from the default branch, with a signing key and a commit status").option("--report-only","report findings without failing the check").option("--authors-may-waive","let a pull request's author waive its findings, as a lone maintainer must").option("--no-authors-may-waive","take waivers only from other people").addOption(new _.C("--hook <agent>","add Aegis to an agent's hooks, and leave the Action alone").choices(o.s$6).conflicts(["action","hardened","reportOnly","authorsMayWaive"])).action(Y)}async function Y(e){let n=(await new y.p(e.repo).run(["rev-parse","--show-toplevel"])).trimEnd(),t=e.hook?await D(n,e.hook):await F(n,await y.W(n,j.S),e);o.c$7(t.map(o.i).join(`
`))}async function D(e,n){let{path:t,changed:i,next:a}=await I(n,e);return[i?`Added the hook to ${t}`:`${t} already has the hook.`,...a?[a]:[]]}async function F(e,n,t){if(t.action!==void 0&&!H.test(t.action))throw new o.n("--action must have the form owner/repository@commit.");let i=await q(r.join(e,o.o$3)),a=t.authorsMayWaive??(!i&&await L()),s={...t,action:t.action??w,authorsMayWaive:a},c=[];for(let[u,h]of P(s)){let d=await R(r.join(e,u),h);c.push(d?`Wrote ${u}`:`Kept ${u} as it was. To have it written anew, move it away first.`)}return[...c,"","What is left to do:",...K(s,n).map((u,h)=>`${h+1}. ${u}`)]}async function L(){return p.i()?p.c("May a pull request's author waive its findings? A lone maintainer needs this."):(o.p$5(`authors may not waive their own findings. A lone maintainer should set waivers.allow_author in ${o.o$3}.`),!1)}var q=async e=>await g.lstat(e).catch(()=>{})!==void 0;async function R(e,n){return await q(e)?!1:(await g.mkdir(r.dirname(e),{recursive:!0}).catch(t=>{throw o.f$6(r.dirname(e),t)}),await o.O$1(e,n),!0)}exports.define=U;
