import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  printManifests
} from "./chunk-MJ2RSYDT.js";
import "./chunk-6RBLELEA.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  printManifests
};
