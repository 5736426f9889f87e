import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  require_build
} from "./chunk-ABI5RPZK.js";
import "./chunk-5HJ3J6EK.js";
export default require_build();
