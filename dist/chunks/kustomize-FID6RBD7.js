import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  buildKustomization,
  runKustomize
} from "./chunk-2M7UFGEJ.js";
import "./chunk-NBXFCOAW.js";
import "./chunk-GFFVMIIR.js";
import "./chunk-DCV2BNNK.js";
import "./chunk-TLJUKARJ.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-S4HT2UVW.js";
import "./chunk-T55RVJA3.js";
import "./chunk-IG3SIR2Q.js";
import "./chunk-E3TUJZG6.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  buildKustomization,
  runKustomize
};
