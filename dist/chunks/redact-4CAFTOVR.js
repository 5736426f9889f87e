import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  redactProblem,
  redactProgress,
  redactStory,
  withLazyDiff
} from "./chunk-7XHP2A4S.js";
import "./chunk-OZWUDFD5.js";
import "./chunk-BYC7AJJN.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  redactProblem,
  redactProgress,
  redactStory,
  withLazyDiff
};
