import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  postRenderersDigest,
  secretsInPatch
} from "./chunk-6LQDYHDS.js";
import "./chunk-NQ7NWGXK.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-VQHKPG2I.js";
import "./chunk-GHX7RUIR.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  postRenderersDigest,
  secretsInPatch
};
