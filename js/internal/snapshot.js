// The one form in which every tool sees a rig. It is plain data, so it can be sent to a worker.
import start from '../generated/tools.js';
import { describe, describeInterface, INTERNALS, isRecord, kindOf } from './describe.js';
import { readScene } from './read-scene.js';
import { record } from './record.js';
import { fillScratch, withBuilder } from './transfer.js';

/** @typedef {Required<import('./transfer.js').RigData> & { recordings: import('./record.js').Recording[] | null }} Snapshot */

/** @type {import('../generated/tools.js').MainModule | undefined} */
let core;

function tools() {
  core ??= start();
  return core;
}

/**
 * @param {any} deployable
 * @returns {Snapshot}
 */
export function takeSnapshot(deployable) {
  if (!isRecord(deployable)) throw new TypeError(`a deployable must be an object, not ${kindOf(deployable)}`);
  const { scene, sources, nodeOf } = readScene(deployable.root);
  const description = describe(deployable, nodeOf);
  const members = describeInterface(deployable, description);
  if (deployable.setTime?.[INTERNALS]) return { description, members, scene, recordings: null };

  const plan = withBuilder(tools(), { description, members }, tools().timesToRecord);
  const recordings = record(/** @type {any} */ (deployable), description, plan, scene, sources);
  return { description, members, scene, recordings };
}

/**
 * @param {'audit' | 'dump' | 'trace'} tool
 * @param {Snapshot} snapshot
 * @returns {string} JSON
 */
export function runTool(tool, snapshot) {
  const wasm = tools();
  return withBuilder(wasm, snapshot, (builder) => {
    if (snapshot.recordings) wasm.markHandRolled(builder);
    for (const { duration, keys } of snapshot.recordings ?? []) {
      wasm.addRecording(builder, duration);
      for (const { node, time, visible, matrix } of keys) {
        fillScratch(wasm, builder, matrix);
        wasm.addPoseKey(builder, node, time, visible);
      }
    }
    return wasm[tool](builder);
  });
}
