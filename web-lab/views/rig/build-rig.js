import * as THREE from 'three';
import { validateDeployable } from '../../../js/contract.js';
import { isRecord } from '../../../js/internal/describe.js';
import { RigFileError } from '../../../js/internal/rig-file/error.js';
import { fetchText } from '../../../js/internal/rig-file/fetch-text.js';
import { addProblemLines } from '../../../js/internal/rig-file/lines/add-lines.js';
import { loadFactory } from '../../../js/internal/rig-file/load-factory.js';
import { parseRigFile } from '../../../js/internal/rig-file/parse.js';
import { withSeededRandomness } from '../../../js/internal/rig-file/random.js';
import { build } from '../../../js/internal/rig-file/run.js';
import { normalise } from '../../../js/internal/rig-file/text.js';
import { download } from '../../files/host.js';
import { load } from '../../panels/contract/auditor.js';

const TRIAL_SECONDS = 10;

/** @type {(from: string | Blob) => Promise<string>} With the line numbers that errors use. */
export const readSource = async (from) =>
  normalise(await fetchText(typeof from === 'string' ? await (await download(from)).blob() : from));

/**
 * Lesser breaches of the contract still go on the stage, where the audit lists them.
 * @param {string} source
 * @param {Pick<import('../../../js/load.js').LoadOptions, 'playSound' | 'signal'>} [options]
 */
export async function buildRig(source, { playSound = null, signal } = {}) {
  // As a Blob, since text that looks like an address would be fetched.
  const factory = await loadFactory(new Blob([source]), { threeUrl: 'three.js', timeout: TRIAL_SECONDS, signal }).catch(
    async (error) => {
      throw await addProblemLines(error, parseRigFile(source).code, async (traced) => (await load(traced))());
    },
  );
  // Seeded as the audit's own instance is, so that its findings fit this one.
  const rig = withSeededRandomness(() => build(factory, { THREE, playSound }));
  if (rig.root?.isObject3D && Array.isArray(rig.parts) && isRecord(rig.clips)) return { rig, factory };
  throw new RigFileError(`the factory did not return a deployable: ${validateDeployable(rig).join('; ')}`);
}
