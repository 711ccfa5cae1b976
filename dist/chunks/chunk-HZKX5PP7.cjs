"use strict";
var i=Object.defineProperty;var s=Object.getOwnPropertyDescriptor;var l=Object.getOwnPropertyNames;var u=Object.prototype.hasOwnProperty;var m=(e,t)=>{for(var a in t)i(e,a,{get:t[a],enumerable:!0})},x=(e,t,a,d)=>{if(t&&typeof t=="object"||typeof t=="function")for(let r of l(t))!u.call(e,r)&&r!==a&&i(e,r,{get:()=>t[r],enumerable:!(d=s(t,r))||d.enumerable});return e};var b=e=>x(i({},"__esModule",{value:!0}),e);var p={};m(p,{a:()=>o,b:()=>n,c:()=>c});module.exports=b(p);var o=({headCommit:e,mergeBase:t})=>e!==void 0&&e===t,g=new TextDecoder,n=e=>g.decode(e).replaceAll(`\r
`,`
`);function c(e,t,a){let d;return{kind:e,id:t,binary:a.includes(0),get text(){return d??=n(a)}}}0&&(module.exports={a,b,c});
