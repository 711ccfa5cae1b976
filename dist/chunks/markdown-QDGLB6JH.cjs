"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-VIUERN7Q.cjs");require("./common.cjs"),exports.renderMarkdown=e.un;
