"use strict";
var r=require("./syntaxes-json-locator.shared.js"),t=require("./reporters-text.shared.js"),e=require("./judge-tree.shared.js"),o=require("./approval-describe.shared.js"),p=require("./model-capability.shared.js"),a=require("./runtime.shared.js");module.exports=Object.defineProperty({get parser(){return r.parser},get syntaxFault(){return r.syntaxFault}},"__esModule",{value:!0});
