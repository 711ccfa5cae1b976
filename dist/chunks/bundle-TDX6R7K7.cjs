"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-P6REFSZD.cjs");require("./common.cjs"),exports.toFacts=e.we,exports.toRun=e.pe;
