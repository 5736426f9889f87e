import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  postRenderersDigest,
  secretsInPatch
} from "./chunk-HBUBNZJI.js";
import "./chunk-5WIUAVMF.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-OFI4UHKQ.js";
import "./chunk-6U2IMHVV.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  postRenderersDigest,
  secretsInPatch
};
