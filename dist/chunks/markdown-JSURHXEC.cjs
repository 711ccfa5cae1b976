"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-UJHZD64K.cjs");require("./common.cjs"),exports.renderMarkdown=e.dn;
