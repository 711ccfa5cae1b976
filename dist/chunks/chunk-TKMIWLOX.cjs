"use strict";const r=require("./chunk-625E6WYT.cjs"),e=require("./common.cjs");var s=e.o((c,t)=>{"use strict";t.exports=r.xt()});exports.t=s;
