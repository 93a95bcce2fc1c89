// The bundled example, fetched only when it is opened. Its triangles come with it, so it needs no CAD kernel.
// @ts-nocheck tsc does not know imports of bytes
import facts from '../../../examples/teardown/FACTS.md' with { type: 'bytes' };
import generated from '../../../examples/teardown/generated.json' with { type: 'bytes' };
import licence from '../../../examples/teardown/licences/LICENSE' with { type: 'bytes' };
import mesh from '../../../examples/teardown/meshes/tally.step.mesh' with { type: 'bytes' };
import board from '../../../examples/teardown/sources/tally.kicad_pcb' with { type: 'bytes' };
import cad from '../../../examples/teardown/sources/tally.step' with { type: 'bytes' };
import bom from '../../../examples/teardown/sources/tally-bom.csv' with { type: 'bytes' };
import teardown from '../../../examples/teardown/teardown.json' with { type: 'bytes' };

/** @type {Map<string, Uint8Array>} */
export const EXAMPLE = new Map([
  ['teardown.json', teardown],
  ['generated.json', generated],
  ['FACTS.md', facts],
  ['licences/LICENSE', licence],
  ['sources/tally.step', cad],
  ['meshes/tally.step.mesh', mesh],
  ['sources/tally.kicad_pcb', board],
  ['sources/tally-bom.csv', bom],
]);
