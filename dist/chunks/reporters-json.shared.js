"use strict";
var o=e=>e.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g,t=>`\\u${t.charCodeAt(0).toString(16).padStart(4,"0")}`),r=e=>`${o(JSON.stringify(e,null,2))}
`,n=e=>r(e);module.exports=Object.defineProperty({toJsonText:r,renderJson:n},"__esModule",{value:!0});
