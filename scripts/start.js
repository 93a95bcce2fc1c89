// Sets up and runs riglab on the bundled examples. It needs no compiler.
import { installPackages, run } from './lib/run.js';

installPackages();
run(process.execPath, ['cli/riglab.js', 'audit', 'examples/rigs']);
