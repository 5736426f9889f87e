import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  buildKustomization,
  runKustomize
} from "./chunk-I3Y3A3SS.js";
import "./chunk-NBXFCOAW.js";
import "./chunk-GFFVMIIR.js";
import "./chunk-DXVCGY2G.js";
import "./chunk-TV7BF6IB.js";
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
