"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:"Module"});const e=require("./chunk-53XXBC7U.cjs");require("./chunk-5W7VUM4U.cjs"),require("./common.cjs"),exports.parseYaml=e.v;
