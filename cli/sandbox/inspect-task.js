import { validateDeployable } from '../../js/contract.js';
import { isRecord } from '../../js/internal/describe.js';
import { inspectPose, penetration } from '../../js/internal/inspect.js';
import { RigFileError } from '../../js/internal/rig-file/error.js';
import { checkName } from '../lib/one-rig.js';

/** @import { Deployable } from '../../js/contract.js' */

/** @param {Deployable} rig */
export function clipNames(rig) {
  if (rig.root?.isObject3D && Array.isArray(rig.parts) && isRecord(rig.clips)) return Object.keys(rig.clips);
  throw new RigFileError(`the factory did not return a deployable: ${validateDeployable(rig).join('; ')}`);
}

/** @type {(rig: Deployable, options: { clip?: string, time?: number | null, pair?: string[] }) => object} */
export function inspectTask(rig, { clip: named, time, pair }) {
  const clips = clipNames(rig);
  const clip = named ?? (clips.includes('deploy') ? 'deploy' : (clips[0] ?? 'deploy'));
  try {
    checkName('clip', clip, clips);
    for (const part of pair ?? [])
      checkName(
        'part',
        part,
        rig.parts.map(({ name }) => name),
      );
  } catch (error) {
    throw new RigFileError(/** @type {Error} */ (error).message);
  }
  const duration = rig.duration(clip);
  const at = Math.min(time ?? duration, duration);
  const pose = { name: rig.name, duration, ...inspectPose(rig, clip, at) };
  return pair ? { ...pose, penetration: { parts: pair, ...penetration(rig, { parts: pair, clip, time: at }) } } : pose;
}
