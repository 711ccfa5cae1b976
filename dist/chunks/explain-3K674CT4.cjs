"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const t=require("./common.cjs");function y(n){n.argument("<rule>","a rule id, as `aegis gates` lists them").action(async s=>{let{id:a,gate:l,severity:r,strictSeverity:i,summary:c,rationale:$,remedy:d}=await t.C$1(s,"explain"),e=t.p$7(process.stdout),o=u=>t.c$12(u,100).join(`
`),b=`${r}s by default${i?`, ${i}s under preset strict`:""}`;t.c$7([`${e("bold",a)} (${l??"any gate"}; ${b})`,o(c),`${e("bold","Why")}
${o($)}`,`${e("bold","What to do")}
${o(d)}`,`${e("bold","To change its level")}, in .aegis.yml on the base branch:
rules:
  ${a}: ${r==="block"?"warn":"block"} # block, warn or off`].join(`

`))})}exports.define=y;
