"use strict";
var t=Object.defineProperty;var j=Object.getOwnPropertyDescriptor;var v=Object.getOwnPropertyNames;var b=Object.prototype.hasOwnProperty;var C=(e,l)=>{for(var a in l)t(e,a,{get:l[a],enumerable:!0})},h=(e,l,a,i)=>{if(l&&typeof l=="object"||typeof l=="function")for(let r of v(l))!b.call(e,r)&&r!==a&&t(e,r,{get:()=>l[r],enumerable:!(i=j(l,r))||i.enumerable});return e};var x=e=>h(t({},"__esModule",{value:!0}),e);var w={};C(w,{a:()=>p,b:()=>d});module.exports=x(w);var $=require("./chunk-LUIM4CXE.js"),n=require("./chunk-FV5ZZ3SQ.js"),p=({message:e,help:l})=>(0,n.a)(`${e}
Fix: ${l}`,4e3),s=e=>e.replaceAll("%","%25").replaceAll("\r","%0D").replaceAll(`
`,"%0A"),F=e=>(0,n.b)(s(e).replaceAll(":","%3A").replaceAll(",","%2C"));function d(e){return`${e.findings.map(l=>{let{severity:a,rule:i,path:r,line:c,column:m,endColumn:u,side:f}=l,A=Object.entries({title:i,file:r,...f?{}:{line:c,endLine:c,col:m,endColumn:u}}).flatMap(([g,o])=>o===void 0?[]:`${g}=${F(String(o))}`);return`::${a} ${A.join(",")}::${s(p(l))}
`}).join("")}cardwarden: ${e.verdict}, ${(0,$.a)(e)}.
`}0&&(module.exports={a,b});
