"use strict";
var e=require("./syntaxes-code-copy-tree.shared.js"),r=require("./reporters-text.shared.js"),i=require("./judge-tree.shared.js"),f=require("./approval-describe.shared.js"),p=require("./model-capability.shared.js"),s=require("./runtime.shared.js");module.exports=Object.defineProperty({digestOf:e.digestOf,outlineOf:e.outlineOf,shapeOf:e.shapeOf},"__esModule",{value:!0});
