import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  RecordStore,
  Session,
  noSuchRelease
} from "./chunk-O5ETXFLI.js";
import "./chunk-UHEM6Y2F.js";
import "./chunk-753AUOXZ.js";
import "./chunk-J7REDETH.js";
import "./chunk-DPP3GPEV.js";
import "./chunk-5WIUAVMF.js";
import {
  redactProblem
} from "./chunk-KKF3O7DJ.js";
import "./chunk-IYLG5PFP.js";
import "./chunk-VKBPQBP7.js";
import "./chunk-FPGHSQXH.js";
import "./chunk-GEZYEH4L.js";
import "./chunk-MWCLYF7P.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-WWRTYD5Y.js";
import "./chunk-OFI4UHKQ.js";
import "./chunk-6U2IMHVV.js";
import "./chunk-NBXFCOAW.js";
import "./chunk-GFFVMIIR.js";
import "./chunk-TLJUKARJ.js";
import "./chunk-FMW3DC7V.js";
import "./chunk-S4HT2UVW.js";
import "./chunk-T55RVJA3.js";
import "./chunk-IG3SIR2Q.js";
import {
  Failure,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import "./chunk-QD7R6FRG.js";
import "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";

// src/engine/history.ts
async function history(run) {
  const session = new Session(run);
  try {
    const store = await session.within((client) => RecordStore.open(client, session.name));
    if (!store.exists) throw noSuchRelease(session);
    return store.record.revisions.map(
      ({ revision, time, commit, pullRequest, digest, result, restores }) => ({
        revision,
        time,
        commit,
        pullRequest,
        digest,
        result,
        restores
      })
    );
  } catch (error) {
    throw new Failure(problemsOf(error).map((problem) => redactProblem(session, problem)));
  } finally {
    await session.close();
  }
}
export {
  history
};
