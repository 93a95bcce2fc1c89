// The one form in which every tool sees a rig. It is plain data, so it can be sent to a worker.
import start from '../generated/tools.js';
import { describe, describeInterface, INTERNALS, isRecord, kindOf } from './describe.js';
import { sampleGlow, sampleSpeed } from './glow.js';
import { readScene } from './read-scene.js';
import { record } from './record.js';
import { fillScratch, withBuilder } from './transfer.js';

/**
 * @typedef {Required<import('./transfer.js').RigData> & {
 *   recordings: import('./record.js').Recording[] | null, glow: ReturnType<typeof sampleGlow>,
 *   speed?: number | null }} Snapshot
 */
/** @import { AuditOptions } from './report.js' */
/** @typedef {import('../generated/tools.js').MainModule} Tools */

/** @type {Tools | undefined} */
let core;

function tools() {
  core ??= start();
  return core;
}

/**
 * A rig from `createRig` is read from its description; any other is posed at the times that `planFor` gives.
 * @param {any} deployable
 * @param {(data: Pick<Snapshot, 'description' | 'members'>) => number[][]} planFor ascending times, for each clip
 * @returns {Snapshot}
 */
export function snapshotAt(deployable, planFor) {
  if (!isRecord(deployable)) throw new TypeError(`a deployable must be an object, not ${kindOf(deployable)}`);
  const { scene, sources, nodeOf } = readScene(deployable.root);
  const description = describe(deployable, nodeOf);
  const members = describeInterface(deployable, description);
  const recordings = deployable.setTime?.[INTERNALS]
    ? null
    : record(/** @type {any} */ (deployable), description, planFor({ description, members }), scene, sources);
  return { description, members, scene, recordings, glow: null };
}

/** @type {(deployable: unknown, options?: AuditOptions) => Snapshot} */
export function takeSnapshot(deployable, { exact = false, style = true, second } = {}) {
  const snapshot = snapshotAt(deployable, (data) => withBuilder(tools(), data, (b) => tools().timesToRecord(b, exact)));
  if (!style || !second) return snapshot;
  const spare = /** @type {any} */ (second());
  return { ...snapshot, speed: sampleSpeed(spare), glow: sampleGlow(spare) };
}

/**
 * Lends `use` the core's copy of a snapshot.
 * @type {<T>(snapshot: Snapshot, use: (wasm: Tools, builder: number) => T) => T}
 */
export function withSnapshot(snapshot, use) {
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
    if (snapshot.speed != null) wasm.setSampledSpeed(builder, snapshot.speed);
    if (snapshot.glow) wasm.markGlowSampled(builder);
    for (const { mesh, strength } of snapshot.glow ?? []) wasm.addGlow(builder, mesh, strength);
    return use(wasm, builder);
  });
}

/** @type {(tool: 'audit' | 'dump' | 'trace', snapshot: Snapshot, options?: AuditOptions) => string} JSON */
export const runTool = (tool, snapshot, { style = true, exact = false } = {}) =>
  withSnapshot(snapshot, (wasm, builder) =>
    tool === 'audit' ? wasm.audit(builder, style, exact) : wasm[tool](builder),
  );
