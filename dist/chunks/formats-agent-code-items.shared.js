"use strict";
var e={tools:"tool",servers:"server",agents:"agent",commands:"command",gates:"gate",guards:"guard"};module.exports=Object.defineProperty({LISTS:e},"__esModule",{value:!0});
