export default function globalTeardown() {
  return globalThis.endSuite();
}
