// riglab as its users get it: installed outside the checkout, and used from Node, Vite and a plain page.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, serveFolder } from './support/browser.js';
import { runProgram, scratchFolder } from './support/command.js';
import { fixtureText, ROOT } from './support/fixtures.js';
import { rigText } from './support/small-rig.js';

const CSP = "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; worker-src blob:";

const { path: folder, write } = scratchFolder();
const app = join(folder, 'app');
let browser;
let tarball;

// npm's own variables would point a nested npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local|lifecycle)/.test(name)),
);
const sh = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const installed = (cwd, ...args) => runProgram(join(cwd, 'node_modules/.bin/riglab'), args, { cwd });

function install(project, spec, dependencies = {}) {
  write(`${project}/package.json`, JSON.stringify({ private: true, type: 'module', dependencies }));
  write(`${project}/rigs/turret.js`, fixtureText('sentry-turret'));
  sh(join(folder, project), 'npm', 'install', '--prefer-offline', '--no-audit', spec);
}

/** Plays a rig to the end of `deploy` and draws it. */
const PLAY = `function play(THREE, rig) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(64, 64);
  const camera = new THREE.PerspectiveCamera();
  camera.position.set(0, 1, 8);
  rig.play('deploy');
  while (rig.update(0.1));
  renderer.render(new THREE.Scene().add(rig.root), camera);
  return [rig.name, rig.time(), renderer.info.render.triangles > 500];
}`;
const PLAYED = ['sentry-turret', 4.16, true];

async function resultAt(url) {
  const page = await browser.newPage();
  const failure = new Promise((_, reject) => page.on('pageerror', reject));
  await page.goto(url);
  const result = await Promise.race([
    failure,
    page.waitForFunction(() => globalThis.result, null, { timeout: 90_000 }),
  ]);
  return result.jsonValue().finally(() => page.close());
}

async function resultOfFolder(path, page, headers) {
  const server = await serveFolder(path, headers);
  return resultAt(server.url + page).finally(server.close);
}

beforeAll(async () => {
  tarball = join(folder, sh(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder).trim());
  install('app', tarball);
  browser = await launchChromium();
});
afterAll(() => browser?.close());

test('from a tarball, with nothing else installed, it audits a rig and says how to build riglab-native', async () => {
  expect(await installed(app, 'audit', 'rigs')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('CONTRACT v1 OK'),
  });
  const lost = await runProgram(process.execPath, [join(app, 'node_modules/riglab/cli/riglab.js'), 'compare', 'rigs'], {
    cwd: app,
    env: {},
  });
  expect(lost).toMatchObject({ code: 2, stderr: expect.stringContaining('npm run build:native') });
});

test('from a tarball, it serves the lab', async () => {
  const lab = spawn(join(app, 'node_modules/.bin/riglab'), ['lab', 'rigs', '--port', '0'], { cwd: app });
  try {
    const [url] = /http:\S+/.exec((await once(lab.stdout, 'data'))[0]);
    const page = await browser.newPage({ viewport: { width: 1000, height: 500 }, reducedMotion: 'reduce' });
    await page.goto(url);
    const verdict = page.getByText('overlap: no coplanar resting faces');
    await verdict.waitFor({ timeout: 90_000 });
    expect(await verdict.isVisible()).toBe(true);
    await page.close();
  } finally {
    lab.kill();
  }
});

test.runIf(process.env.RIGLAB_FULL)('from a git URL, it audits a rig', async () => {
  const repository = join(folder, 'repository');
  for (const file of sh(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  }
  sh(repository, 'git', 'init', '-q');
  sh(repository, 'git', 'add', '-A');
  sh(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Copy');
  install('cloned', `git+${pathToFileURL(repository)}`);
  expect((await installed(join(folder, 'cloned'), 'audit', 'rigs/turret.js')).code).toBe(0);
});

test('the bare name gives the contract', () => {
  const script = `import * as bare from 'riglab'; import * as contract from 'riglab/contract.js';
    console.log(bare === contract, typeof bare.createRig);`;
  expect(sh(app, process.execPath, write('app/bare.js', script))).toBe('true function\n');
});

test('it installs beside React 17, and beside an old version of every other optional package', async () => {
  const { peerDependenciesMeta } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // npm resolves peers by name and version alone, so empty packages will do.
  const dependencies = Object.keys(peerDependenciesMeta).map((name) => {
    write(`old/${name}/package.json`, JSON.stringify({ name, version: name === 'react' ? '17.0.2' : '0.0.1' }));
    return [name, `file:../old/${name}`];
  });
  install('dated', tarball, Object.fromEntries(dependencies));
  const dated = join(folder, 'dated');
  expect(JSON.parse(readFileSync(join(dated, 'node_modules/react/package.json'), 'utf8')).version).toBe('17.0.2');
  expect((await installed(dated, 'audit', 'rigs')).code).toBe(0);
});

test('init overwrites nothing, and makes a rig importable in Node', async () => {
  write('app/kept/stock.js', 'mine');
  const { code, stdout } = await installed(app, 'init', 'kept');
  expect([code, stdout]).toEqual([
    0,
    'created kept/contract.js\nkept kept/stock.js, which was already there\ncreated kept/wreck.js\n',
  ]);
  expect(readFileSync(join(app, 'kept/stock.js'), 'utf8')).toBe('mine');

  await installed(app, 'init', 'rigs');
  const script = `import * as THREE from 'three'; import { auditRig } from 'riglab/audit.js'; import 'riglab/load.js';
    import create from './rigs/turret.js'; console.log(auditRig(create({ THREE })).ok);`;
  expect(sh(app, process.execPath, write('app/check.js', script))).toBe('true\n');
});

test('with no optional package, every module but the React one loads, and commands say what to install', async () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const names = Object.keys(exports).filter((name) => name.endsWith('.js') && name !== './react.js');
  const script = `for (const name of ${JSON.stringify(names)}) console.log(Object.keys(await import('riglab' + name.slice(1))).length > 0);`;
  expect(sh(app, process.execPath, write('app/all.js', script))).toBe('true\n'.repeat(names.length));

  const step = join(ROOT, 'examples/teardown/sources/tally.step');
  for (const [needed, ...args] of [
    ['playwright-core', 'render', 'rigs/turret.js'],
    ['@modelcontextprotocol/sdk', 'mcp'],
    ['occt-import-js', 'teardown', step, '-o', 'tally'],
  ]) {
    expect(await installed(app, ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`npm install ${needed}`),
    });
  }
});

test('its type declarations accept right use and refuse wrong use', async () => {
  const source = `import { ch, type Deployable } from 'riglab'; import { createRig, seq } from 'riglab/contract.js';
    import { auditRig } from 'riglab/audit.js'; import { loadRig } from 'riglab/load.js';
    import { createFleet } from 'riglab/fleet.js'; import { createSounds } from 'riglab/sound.js';
    import { chamferBox } from 'riglab/stock.js'; import { wreckClip } from 'riglab/wreck.js';
    import * as behavior from 'riglab/behavior.js'; import * as gesture from 'riglab/gesture.js';
    import * as gltf from 'riglab/gltf.js'; import * as machine from 'riglab/machine.js';
    import * as machines from 'riglab/machines.js'; import * as teardown from 'riglab/teardown.js';
    export const modules = [behavior, gesture, gltf, machine, machines, teardown];
    export const used = [createRig, createFleet, createSounds, loadRig, chamferBox, wreckClip, seq('a', 'b', 0, 1, [ch('scale.x', 0, 1)])];
    export const first = (rig: Deployable): string => auditRig(rig).findings[0].code;
    // @ts-expect-error
    ch('colour.x', 0, 1);`;
  write('app/typed/use.ts', source);
  write('app/typed/rigs/turret.js', fixtureText('sentry-turret'));
  write('app/typed/rigs/pylon.mjs', fixtureText('beacon-pylon'));
  write('app/typed/rigs/settings.js', 'export default { quality: 2 };');
  write(
    'app/typed/game.ts',
    `import * as THREE from 'three'; import * as GPU from 'three/webgpu';
    import { createFleet } from 'riglab/fleet.js'; import { pick, restoreState, saveState } from 'riglab/game.js';
    import { extentOf } from 'riglab/placing.js'; import { createSounds } from 'riglab/sound.js';
    import { makeMaterials } from 'riglab/stock.js'; import { collapse } from 'riglab/wreck.js';
    import { createBehaviors } from 'riglab/behavior.js';
    import createTurret, { createSentryTurret } from './rigs/turret.js'; import createPylon from './rigs/pylon.mjs';
    const rig = createSentryTurret({ THREE, playSound: createSounds().play });
    const fleet = createFleet({ THREE: GPU, factory: createTurret, capacity: 9 });
    export const accepted = [makeMaterials(GPU), createBehaviors({ THREE: GPU }), createPylon({ THREE: GPU })];
    const ray = new THREE.Raycaster();
    const [hit] = ray.intersectObject(fleet.root);
    collapse(THREE, hit.unit, { seed: hit.part?.index });
    new GPU.Raycaster().intersectObjects([fleet.root])[0].unit.reverse({ soundBackwards: true });
    restoreState(rig, saveState(hit.unit));
    export const found: [number, string | undefined] = [extentOf(fleet).radius, pick(ray, [rig, fleet])?.part?.name];
    // @ts-expect-error
    ray.intersectObject(rig.root)[0].unit;
    // @ts-expect-error
    createPylon({ THREE }).reverse();
    // @ts-expect-error
    createTurret({ THREE: {} });`,
  );
  const { stdout } = await installed(app, 'init', 'typed/rigs');
  expect(stdout.match(/\w+\.d\.m?ts/g)).toEqual(['pylon.d.mts', 'turret.d.ts']);
  const types = join(ROOT, 'node_modules/@types/three');
  const paths = { three: [join(types, 'index.d.ts')], 'three/webgpu': [join(types, 'build/three.webgpu.d.ts')] };
  write(
    'app/typed/tsconfig.json',
    JSON.stringify({ compilerOptions: { strict: true, noEmit: true, module: 'nodenext', types: [], paths } }),
  );
  expect(sh(app, join(ROOT, 'node_modules/.bin/tsc'), '-p', 'typed')).toBe('');
});

describe('with Vite', () => {
  const config = { root: app, configFile: false, logLevel: 'silent' };
  beforeAll(async () => {
    await installed(app, 'init', 'rigs');
    write('app/index.html', '<script type="module" src="./main.js"></script>');
    write('app/three-for-worker.js', "import * as THREE from 'three';\nself.THREE = THREE;");
    write(
      'app/main.js',
      `import * as THREE from 'three'; import { loadRig } from 'riglab/load.js'; import { auditRig } from 'riglab/audit.js';
      import create from './rigs/turret.js'; import text from './rigs/turret.js?raw';
      import threeUrl from './three-for-worker.js?worker&url';
      ${PLAY}
      loadRig(text, { THREE, threeUrl }).then((blind) => {
        globalThis.result = [play(THREE, create({ THREE })), play(THREE, blind), auditRig(blind).ok];
      });`,
    );
  });

  test('it runs in the dev server', async () => {
    const server = await (await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } })).listen();
    expect(await resultAt(server.resolvedUrls.local[0]).finally(() => server.close())).toEqual([PLAYED, PLAYED, true]);
  });

  test('it runs in a build', async () => {
    await build(config);
    expect(await resultOfFolder(join(app, 'dist'), '', { 'content-security-policy': CSP })).toEqual([
      PLAYED,
      PLAYED,
      true,
    ]);
  });
});

describe('in a plain page, under a CSP with no unsafe-eval', () => {
  const THREE_URL = '/node_modules/three/build/three.module.js';
  const run = (name, script, csp) => {
    write(`app/${name}.html`, `<script type="module" src="${name}.js"></script>`);
    write(`app/${name}.js`, `import * as THREE from '${THREE_URL}';\n${PLAY}\n${script}`);
    return resultOfFolder(app, `${name}.html`, { 'content-security-policy': csp });
  };
  const LOAD = `import { loadRig } from '/node_modules/riglab/js/load.js';
    const load = (file, options) => loadRig(file, { THREE, threeUrl: '${THREE_URL}', ...options });
    const outcome = (file, options) => load(file, options).then((rig) => rig.name, (error) => error.message);`;

  test('a standalone folder plays', async () => {
    write('app/alone/turret.js', fixtureText('sentry-turret'));
    await installed(app, 'init', 'alone', '--standalone');
    const script = "import create from './alone/turret.js'; globalThis.result = play(THREE, create({ THREE }));";
    expect(await run('alone', script, "script-src 'self' 'wasm-unsafe-eval'")).toEqual(PLAYED);
  });

  test('loadRig takes a URL, a File or text', async () => {
    write('app/blind/a turret.txt', Buffer.from(`\uFEFF\`\`\`js\r\n${fixtureText('sentry-turret')}\`\`\``, 'utf16le'));
    const script = `${LOAD}
      const blob = await (await fetch('blind/a turret.txt')).blob();
      const heard = [];
      const crate = await load(${JSON.stringify(rigText("document.createElement('canvas').getContext('2d').fill();"))},
        { speed: 4, playSound: (cue) => heard.push(cue.id) });
      crate.play('deploy');
      globalThis.result = [play(THREE, await load('blind/a turret.txt')), await outcome(new File([blob], 'x')),
        await outcome(${JSON.stringify(fixtureText('tesla-coil'))}), crate.update(0.25), heard];`;
    expect(await run('blind', script, CSP)).toEqual([PLAYED, 'sentry-turret', 'tesla-coil', false, ['heavy']]);
  });

  test('loadRig names the cause and line of a bad file, and a loop does not hang the page', async () => {
    const [syntax, throws, imports, loops] = [
      rigText('let = = 1;'),
      rigText('null.x;'),
      rigText('', "\nimport 'three';"),
      rigText('for (;;);'),
    ].map((text) => JSON.stringify(text));
    const script = `${LOAD}
      globalThis.result = [await outcome(${syntax}), await outcome(${throws}), await outcome(${imports}), await outcome('./gone.js'),
        await outcome(${loops}, { timeout: 1 }), await outcome(${loops}, { signal: AbortSignal.timeout(500) }),
        await outcome(${throws}, { threeUrl: '/gone.js' })];`;
    expect(await run('bad', script, CSP)).toEqual([
      expect.stringMatching(/^line 3: syntax error/),
      expect.stringMatching(/^line 3: the factory threw TypeError/),
      expect.stringMatching(/^line 2: imports "three"/),
      'could not fetch ./gone.js: HTTP 404',
      'the file did not finish within 1 s',
      'signal timed out',
      expect.stringContaining('could not import threeUrl'),
    ]);
  });

  test('loadRig says so when the CSP forbids its worker', async () => {
    const script = `${LOAD} globalThis.result = await outcome(${JSON.stringify(rigText())});`;
    expect(await run('strict', script, "script-src 'self' 'wasm-unsafe-eval'")).toContain('CSP needs blob:');
  });
});
