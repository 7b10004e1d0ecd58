"use strict";
var e=require("./model-capability.shared.js");async function i(r,o){const t=await r.resolve(o);if(t===void 0)throw new e.CardwardenError(`There is no branch, tag or commit ${(0,e.quote)(o,200)}. Check its spelling, or fetch it.`);return t}module.exports=Object.defineProperty({commitOf:i},"__esModule",{value:!0});
