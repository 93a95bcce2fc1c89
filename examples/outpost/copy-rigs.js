import { copyFileSync } from 'node:fs';

for (const name of ['drill-rig.js', 'observatory.js', 'solar-flower.js']) {
  copyFileSync(`node_modules/riglab/examples/rigs/${name}`, `src/rigs/${name}`);
}
