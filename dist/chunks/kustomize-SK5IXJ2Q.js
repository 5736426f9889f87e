import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  buildKustomization,
  runKustomize
} from "./chunk-YQA5MWWQ.js";
import "./chunk-M4WOC63O.js";
import "./chunk-HG2BMOET.js";
import "./chunk-BPI6PKBH.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-UZMYDKLG.js";
import "./chunk-T55RVJA3.js";
import "./chunk-E3TUJZG6.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  buildKustomization,
  runKustomize
};
