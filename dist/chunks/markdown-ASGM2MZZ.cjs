"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-2J4ELEW6.cjs");require("./common.cjs"),exports.renderMarkdown=e.dn;
