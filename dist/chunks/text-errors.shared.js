"use strict";
var e=require("./model-capability.shared.js"),n=r=>r instanceof e.CardwardenError?r:new e.CardwardenError(`The run stopped on an unexpected error: ${(0,e.oneLine)((0,e.messageOf)(r))}`);module.exports=Object.defineProperty({forUser:n},"__esModule",{value:!0});
