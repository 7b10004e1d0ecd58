"use strict";
var v=Object.defineProperty;var R=Object.getOwnPropertyDescriptor;var z=Object.getOwnPropertyNames;var S=Object.prototype.hasOwnProperty;var I=(r,e)=>{for(var t in e)v(r,t,{get:e[t],enumerable:!0})},A=(r,e,t,n)=>{if(e&&typeof e=="object"||typeof e=="function")for(let a of z(e))!S.call(r,a)&&a!==t&&v(r,a,{get:()=>e[a],enumerable:!(n=R(e,a))||n.enumerable});return r};var B=r=>A(v({},"__esModule",{value:!0}),r);var G={};I(G,{run:()=>E});module.exports=B(G);var i=require("./chunk-6FSJDHBI.js"),w=require("./chunk-KKDDE6R2.js"),m=require("./chunk-PXTKBLYC.js"),L=require("./chunk-HUMOXBY2.js"),P=require("./chunk-TYBJYK52.js"),Q=require("./chunk-4BNYHNG6.js"),U=require("./chunk-BKSMERRS.js"),V=require("./chunk-F7Y2MLLO.js"),X=require("./chunk-IJKF745V.js"),W=require("./chunk-VVLNJJ7I.js"),f=require("./chunk-EW22K55P.js"),Y=require("./chunk-TEL32E4Q.js"),Z=require("./chunk-5P6N5RUD.js"),ee=require("./chunk-75LZZRDU.js"),re=require("./chunk-ADDRZBUM.js"),x=require("./chunk-A27IOYPU.js"),te=require("./chunk-WFQFVQRM.js"),se=require("./chunk-QWFVU26H.js"),ae=require("./chunk-AQXVPUNO.js"),h=require("./chunk-YHKC3NBM.js"),u=require("./chunk-FV5ZZ3SQ.js"),oe=require("./chunk-BKGLOCTR.js"),ne=require("./chunk-TDV73JCW.js"),ie=require("./chunk-PHKIAKHS.js"),g=require("node:fs"),d=require("node:path"),F=`name: cardwarden

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: cardwarden-\${{ github.event.pull_request.head.sha || github.sha }}

jobs:
  cards: # Not "cardwarden": that is the name of the status to require.
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # to fetch the cards
      pull-requests: write # for the comment
      statuses: write # for the verdict
    steps:
      - uses: OWNER/cardwarden@0000000000000000000000000000000000000000
`,M=`# Runs from the default branch with a token that can write. It takes no file, artifact or result
# from the run that woke it, and runs nothing from the pull request.
name: cardwarden-publish

on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [cardwarden]
    types: [completed]
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: cardwarden-publish-\${{ github.event.workflow_run.head_sha || github.sha }}

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # to fetch the cards
      pull-requests: write # for the comment
      statuses: write # for the verdict
    steps:
      - uses: OWNER/cardwarden@0000000000000000000000000000000000000000
`,T=`# Annotates with a read-only token. cardwarden-publish.yml posts the comment and the status.
name: cardwarden

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  cards:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # to fetch the cards
      pull-requests: read # for the reviews
    steps:
      - uses: OWNER/cardwarden@0000000000000000000000000000000000000000
        # The required status decides. A red job from before an approval would stay red after it.
        continue-on-error: true
        with:
          comment: false
          status: false
`,k=`OWNER/cardwarden@${"0".repeat(40)}`,J=".github/workflows/cardwarden.yml",O=50;function K(r){return[...(0,h.a)(r,({path:e})=>d.posix.dirname(e))].flatMap(([e,t])=>{let[n,a]=(0,h.c)((0,i.i)(t).map(o=>o.format.name));if(e==="."||e.endsWith(".well-known")||!n||a||t.some(({cards:o})=>o.length===0))return[];let p=(0,h.c)(t.map(({path:o})=>d.posix.extname(o).slice(1))).sort(),l=`${e.replace(/[\\*?[\]{}()!]/g,"\\$&")}/*.${p.length>1?`{${p.join(",")}}`:p.join("")}`;return`  - { files: ${JSON.stringify(l)}, format: ${n} }
`})}function C(r,e){let t=K(r);return["# cardwarden's policy. `cardwarden schema policy` prints its schema, and `cardwarden explain` the rules.\n",t.length>0?`# These files must be cards.
cards:
${t.join("")}`:"",`approval:
  required: ${e?"0 # One person has nobody to ask.":"1 # Independent approvals for a gain in authority."}
`].filter(Boolean).join(`
`)}function D(r,e){try{return(0,g.mkdirSync)((0,d.dirname)(r),{recursive:!0}),(0,g.writeFileSync)(r,e,{flag:"wx"}),!0}catch(t){if((0,f.e)(r))return!1;throw(0,f.a)("write",r,t)}}async function E({solo:r=!1,forks:e=!1,action:t=k}){if(!/^[\w./-]+(?:@[\w./-]+)?$/.test(t))throw new x.a(`\`--action\` cannot be ${(0,u.c)(t)}. Write it as owner/repo@ref.`);let n=await w.g.open(process.cwd()),a=await n.snapshot(w.a),p=await(0,i.d)(a),l=await new i.h(p instanceof m.c?p:new m.c).read(a,a.files),o=(0,i.i)(l),c=[`Found ${(0,u.h)(o.length,"card")}${o.length>0?":":"."}`,...o.slice(0,O).map(({path:s,format:$,id:N})=>(0,u.b)(`  ${$.name.padEnd(9)}${s}  ${N===void 0?"":(0,u.c)(N)}`)),...o.length>O?["  `cardwarden audit` lists the rest."]:[],""],b=(await n.defaultBranch().catch(()=>"main")).replace(/^refs\/(?:heads|remotes\/origin)\//,""),_=s=>s.replace(k,t).replace("[main]",()=>`[${/^[\w./-]+$/.test(b)?b:JSON.stringify(b)}]`),q=[[J,_(e?T:F)],...e?[[".github/workflows/cardwarden-publish.yml",_(M)]]:[],[m.a.find(s=>a.files.has(s))??m.a[0],C(l,r)]],j=q.filter(([s,$])=>D((0,d.join)(n.root,s),$)).map(([s])=>s);c.push(...q.map(([s])=>j.includes(s)?`Wrote ${s}`:`Kept ${s}, which was already there`));let y=j.some(s=>s.includes("/workflows/"));return y&&c.push("","Next:"),y&&t===k&&c.push("- In `uses:`, put the repository and commit of your copy of cardwarden (or pass --action)."),y&&c.push("- Merge these files, then make the status `cardwarden` required in the branch's rules."),(0,W.b)(`${c.join(`
`)}
`),0}0&&(module.exports={run});
