"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-HGWOSQVP.cjs");require("./common.cjs"),exports.checkPolicy=e.ye,exports.parsePolicy=e.ke;
