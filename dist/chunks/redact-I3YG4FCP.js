import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  redactProblem,
  redactProgress,
  redactStory,
  withLazyDiff
} from "./chunk-5TG6FTFA.js";
import "./chunk-VQHKPG2I.js";
import "./chunk-GHX7RUIR.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  redactProblem,
  redactProgress,
  redactStory,
  withLazyDiff
};
