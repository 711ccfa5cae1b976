"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const t=require("./common.cjs");function c(l){l.option("--json","print JSON").action(async({json:s})=>{let i=[...(await t.f$7()).values()],n=e=>i.filter(a=>a.gate===e);if(s)return t.x$4(t._.map(e=>({gate_id:e,title:t.T[e],rules:n(e)})));let o=t.p$7(process.stdout),d=Math.max(...i.map(({id:e})=>e.length)),p=({id:e,severity:a,summary:m})=>`  ${e.padEnd(d)}  ${o(a==="block"?"red":"yellow",a.padEnd(5))}  ${m}`,r=(e,a)=>[o("bold",e),...n(a).map(p)].join(`
`),u=t._.map(e=>r(`${e}: ${t.T[e]}`,e));t.c$7([...u,r("Any gate"),"For more on a rule: aegis explain RULE"].join(`

`))})}exports.define=c;
