"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./common.cjs");exports.renderTerminal=e.q$1;
