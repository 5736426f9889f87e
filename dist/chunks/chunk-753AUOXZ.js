import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);

// src/kube/transport/exchange.ts
var TurnedAway = class extends Error {
  constructor() {
    super("The server turned the request away");
  }
};
var USUAL_PATIENCE = { dial: 1e4, heartbeat: 1e3, answer: 75e3 };
function silence(milliseconds) {
  return new Error(`The server sent nothing for ${milliseconds / 1e3} s`);
}

export {
  TurnedAway,
  USUAL_PATIENCE,
  silence
};
