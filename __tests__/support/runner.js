import circus from 'jest-circus/runner';

/**
 * jest refuses `import()` between tests, and takes the end of any one concurrent test for such a gap. The source
 * loads some modules late, so the tests that were still running failed by chance. This counts them instead.
 */
export default function runTestFile(globalConfig, config, environment, runtime, ...rest) {
  const enter = runtime.enterTestCode.bind(runtime);
  const leave = runtime.leaveTestCode.bind(runtime);
  let running = 0;
  runtime.enterTestCode = () => {
    running++;
    enter();
  };
  runtime.leaveTestCode = () => {
    if (--running === 0) leave();
  };
  return circus.default(globalConfig, config, environment, runtime, ...rest);
}
