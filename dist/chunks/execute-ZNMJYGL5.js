import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  execute
} from "./chunk-WXZ37NZP.js";
import "./chunk-PQVX5VRU.js";
import "./chunk-7CQHOAC6.js";
import "./chunk-UHEM6Y2F.js";
import "./chunk-753AUOXZ.js";
import "./chunk-HFC7PZ6R.js";
import "./chunk-M4L3HV5R.js";
import "./chunk-NQ7NWGXK.js";
import "./chunk-IXP5TU44.js";
import "./chunk-IYLG5PFP.js";
import "./chunk-VKBPQBP7.js";
import "./chunk-FPGHSQXH.js";
import "./chunk-GEZYEH4L.js";
import "./chunk-6IAYGKTO.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-WWRTYD5Y.js";
import "./chunk-VQHKPG2I.js";
import "./chunk-GHX7RUIR.js";
import "./chunk-NBXFCOAW.js";
import "./chunk-GFFVMIIR.js";
import "./chunk-TLJUKARJ.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-S4HT2UVW.js";
import "./chunk-T55RVJA3.js";
import "./chunk-IG3SIR2Q.js";
import "./chunk-E3TUJZG6.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";
export {
  execute
};
