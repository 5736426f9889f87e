import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  postRenderersDigest,
  secretsInPatch
} from "./chunk-ZZ2DH52Z.js";
import "./chunk-CZCWF7L3.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-OZWUDFD5.js";
import "./chunk-BYC7AJJN.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  postRenderersDigest,
  secretsInPatch
};
