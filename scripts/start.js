// Sets up and opens the lab on the bundled examples. It needs no compiler.
import { installPackages, run } from './lib/run.js';

installPackages();
run(process.execPath, ['cli/riglab.js', 'lab', 'examples/rigs', '--open', ...process.argv.slice(2)]);
