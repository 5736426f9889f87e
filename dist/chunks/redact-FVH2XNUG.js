import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  redactProblem,
  redactProgress,
  redactStory,
  withLazyDiff
} from "./chunk-KKF3O7DJ.js";
import "./chunk-GEZYEH4L.js";
import "./chunk-OFI4UHKQ.js";
import "./chunk-6U2IMHVV.js";
import "./chunk-E3TUJZG6.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  redactProblem,
  redactProgress,
  redactStory,
  withLazyDiff
};
