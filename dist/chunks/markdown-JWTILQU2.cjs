"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-XW2VHRKY.cjs");require("./common.cjs"),exports.renderMarkdown=e.dn;
