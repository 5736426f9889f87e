import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  require_picomatch
} from "./chunk-CCH5HGOA.js";
import "./chunk-5HJ3J6EK.js";
export default require_picomatch();
