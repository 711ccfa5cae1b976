"use strict";
var m=Object.defineProperty;var g=Object.getOwnPropertyDescriptor;var h=Object.getOwnPropertyNames;var v=Object.prototype.hasOwnProperty;var k=(o,t)=>{for(var r in t)m(o,r,{get:t[r],enumerable:!0})},w=(o,t,r,a)=>{if(t&&typeof t=="object"||typeof t=="function")for(let e of h(t))!v.call(o,e)&&e!==r&&m(o,e,{get:()=>t[e],enumerable:!(a=g(t,e))||a.enumerable});return o};var j=o=>w(m({},"__esModule",{value:!0}),o);var x={};k(x,{define:()=>$});module.exports=j(x);var s=require("./chunk-NNSYZXXT.cjs"),p=require("./chunk-PED4N2DC.cjs"),S=require("./chunk-7AFRXXGI.cjs"),b=require("./chunk-T3H45ZPN.cjs"),T=require("./chunk-6AUKXP7E.cjs"),q=require("./chunk-JPY242ZK.cjs"),z=require("./chunk-HZKX5PP7.cjs"),A=require("./chunk-2DOWYI35.cjs"),B=require("./chunk-I3CNV6JZ.cjs"),C=require("./chunk-BEPGGPVO.cjs");function $(o){o.argument("<rule>","a rule id, as `aegis gates` lists them").action(async t=>{let{id:r,gate:a,severity:e,strictSeverity:n,summary:c,rationale:d,remedy:y}=await(0,b.b)(t,"explain"),i=(0,s.b)(process.stdout),l=f=>(0,s.c)(f,100).join(`
`),u=`${e}s by default${n?`, ${n}s under preset strict`:""}`;(0,p.b)([`${i("bold",r)} (${a??"any gate"}; ${u})`,l(c),`${i("bold","Why")}
${l(d)}`,`${i("bold","What to do")}
${l(y)}`,`${i("bold","To change its level")}, in .aegis.yml on the base branch:
rules:
  ${r}: ${e==="block"?"warn":"block"} # block, warn or off`].join(`

`))})}0&&(module.exports={define});
