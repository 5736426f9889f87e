import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  renderManifests
} from "./chunk-PJA72H2P.js";
import "./chunk-3I7OZE3H.js";
import "./chunk-CZCWF7L3.js";
import "./chunk-PCPVAJOQ.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-BYC7AJJN.js";
import "./chunk-M4WOC63O.js";
import "./chunk-BPI6PKBH.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-UZMYDKLG.js";
import "./chunk-T55RVJA3.js";
import "./chunk-E3TUJZG6.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  renderManifests
};
