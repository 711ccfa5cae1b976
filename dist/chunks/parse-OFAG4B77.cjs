"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-PGVN44VM.cjs");require("./common.cjs"),exports.checkPolicy=e.ye,exports.parsePolicy=e.ke;
