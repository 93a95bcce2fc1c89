import { fork } from 'node:child_process';

/**
 * A module in a process or page of its own, so that it shares no heap and no optimised code with its rivals.
 * @typedef {object} Isolate
 * @property {(name: string, argument?: unknown) => Promise<any>} call runs one of the module's exports
 * @property {() => Promise<unknown>} close
 */

/** @type {(module: URL, flags?: string[]) => Isolate} */
export function isolateInProcess(module, flags = []) {
  const child = fork(new URL('./isolate-child.js', import.meta.url), [module.href], {
    execArgv: [...process.execArgv, '--expose-gc', '--max-old-space-size=8192', ...flags],
    serialization: 'advanced',
  });
  /** @type {Promise<{ error: string }>} */
  const ended = new Promise((resolve) =>
    child.once('exit', (code, signal) => resolve({ error: `the measuring process ended with ${signal ?? code}` })),
  );
  return {
    async call(name, argument) {
      child.send({ name, argument }, () => {});
      const answer = await Promise.race([new Promise((resolve) => child.once('message', resolve)), ended]);
      if (answer.error) throw new Error(answer.error);
      return answer.result;
    },
    close() {
      if (child.connected) child.disconnect();
      return ended;
    },
  };
}

/**
 * Runs one export of a module in a fresh process.
 * @type {(module: URL, name: string, argument: unknown, flags?: string[]) => Promise<any>}
 */
export function callInProcess(module, name, argument, flags) {
  const isolate = isolateInProcess(module, flags);
  return isolate.call(name, argument).finally(isolate.close);
}
