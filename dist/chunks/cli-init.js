"use strict";
var h=require("./cli-config.shared.js"),d=require("./cli-stdout.shared.js"),b=require("./sources-show-progress.shared.js"),g=require("./sources-write-file.shared.js"),y=require("./judge-audit.shared.js"),T=require("./approval-decide.shared.js"),M=require("./approval-reviews.shared.js"),A=require("./judge-refs.shared.js"),F=require("./judge-card-report.shared.js"),v=require("./sources-git-blobs.shared.js"),z=require("./sources-git-process.shared.js"),C=require("./reporters-text.shared.js"),S=require("./judge-tree.shared.js"),e=require("./approval-describe.shared.js"),r=require("./model-capability.shared.js"),D=require("./runtime.shared.js"),_=require("node:path"),R=`name: cardwarden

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
`,W=`# Runs from the default branch with a token that can write. It takes no file, artifact or result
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
`,N=`# Annotates with a read-only token. cardwarden-publish.yml posts the comment and the status.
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
`,l=`OWNER/cardwarden@${"0".repeat(40)}`,j=".github/workflows/cardwarden.yml",f=50,I=(t,a)=>["# cardwarden's policy. `cardwarden schema policy` prints its schema, and `cardwarden explain` the rules.\n",...t?[`# \`audit --history\` gives only notices up to this commit, from before the gate.
baseline: "${t}"
`]:[],`approval:
  required: ${a?"0 # One person has nobody to ask.":"1 # Independent approvals for a gain in authority."}
`].join(`
`);function L({cards:t,...a}){const i=t.reduce((n,{format:o})=>Math.max(n,o.length),0)+2;return[`Found ${(0,r.plural)(t.length,"card")}${t.length>0?":":"."}`,...t.slice(0,f).map(({path:n,format:o,id:u})=>(0,r.oneLine)(`  ${o.padEnd(i)}${n}${u===n?"":`  ${(0,r.quote)(u)}`}`)),...t.length>f?["  `cardwarden audit` lists the rest."]:[],...(0,e.coverageOf)({cards:t,...a}).map(r.oneLine),...a.skipped.flatMap(({rule:n,reason:o})=>n.startsWith("card/")?(0,r.oneLine)(o):[]),""]}async function x({solo:t=!1,forks:a=!1,action:i=l}){if(!/^[\w./-]+(?:@[\w./-]+)?$/.test(i))throw new r.CardwardenError(`\`--action\` cannot be ${(0,r.quote)(i)}. Write it as owner/repo@ref.`);const n=await v.GitRepository.open(process.cwd()),o=await n.snapshot(e.WORKING_TREE),$=await(0,e.policyIn)(o,void 0,h.parents)instanceof e.Policy?void 0:e.DEFAULT_POLICY,O=L(await(0,b.withProgress)(()=>(0,y.audit)({repository:n,head:e.WORKING_TREE,config:$,parents:h.parents}))),c=await n.defaultBranch({trustOrigin:!0}).catch(()=>{}),p=(c??"main").replace(/^refs\/(?:heads|remotes\/origin)\//,""),q=c&&await n.resolve(c),m=s=>s.replace(l,i).replace("[main]",()=>`[${/^[\w./-]+$/.test(p)?p:JSON.stringify(p)}]`),k=[[j,m(a?N:R)],...a?[[".github/workflows/cardwarden-publish.yml",m(W)]]:[],[e.POLICY_PATHS.find(s=>o.files.has(s))??e.POLICY_PATHS[0],I(q,t)]];return(0,d.print)(`${O.join(`
`)}
`),k.flatMap(([s,E])=>{const w=(0,g.createFile)((0,_.join)(n.root,s),E);return(0,d.print)(w?`Wrote ${s}
`:`Kept ${s}, which was already there
`),w?s:[]}).some(s=>s.includes("/workflows/"))&&((0,d.print)(`
Next:
`),i===l&&(0,d.print)("- In `uses:`, put the repository and commit of your copy of cardwarden (or pass --action).\n"),(0,d.print)("- Merge these files, then make the status `cardwarden` required in the branch's rules.\n")),0}module.exports=Object.defineProperty({run:x},"__esModule",{value:!0});
