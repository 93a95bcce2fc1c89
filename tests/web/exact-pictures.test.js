// Z-fighting as WebGL shows it: the pixels that change when the meshes' order in depth is nudged the other way.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, serveFolder } from './support/browser.js';
import { ROOT } from './support/fixtures.js';
import { repeat } from './support/random-rig/seeds.js';

/** Runs in the page. For each pair of blocks, the area that the audit reports and the most that one picture shows. */
async function compareWithPictures(seedList) {
  // Out of the test runner's sight, which would rewrite the import for Node.
  const load = new Function('url', 'return import(url)');
  const THREE = await load('/node_modules/three/build/three.module.js');
  const { auditRig } = await load('/js/audit.js');
  const { shapesRig } = await load('/tests/web/support/shapes-rig.js');
  const { seededRandom } = await load('/tests/web/support/random.js');
  const { shuffled } = await load('/tests/web/support/random-rig/seeds.js');
  const [SIZE, SPAN, VIEWS, NUDGE] = [192, 2.4, 40, 1e-3];
  const renderer = new THREE.WebGLRenderer();
  // The foot of a level view starts under the ground.
  renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0))];
  renderer.setRenderTarget(new THREE.WebGLRenderTarget(SIZE, SIZE));
  const camera = new THREE.OrthographicCamera(-SPAN / 2, SPAN / 2, SPAN / 2, -SPAN / 2, 2, 8);

  /** Blocks on a coarse grid share many planes. The pile is tilted, so that the box audit skips it. */
  function pile(random) {
    const shapes = Array.from({ length: 8 }, (_, index) => {
      const size = [0, 1, 2].map(() => 0.2 * random.int(2, 4));
      return { name: `${index + 1}`, size, at: size.map((length) => 0.2 * random.int(-3, 0) + length / 2) };
    });
    const rig = shapesRig(THREE, shapes);
    rig.root.rotation.set(random.between(0.1, 0.5), random.between(0, 6), random.between(0.1, 0.5));
    rig.root.position.y = 0.25;
    return rig;
  }

  function flickerOf(rig, random) {
    const ground = new THREE.Mesh(
      new THREE.PlaneGeometry(20, 20).rotateX(-Math.PI / 2),
      new THREE.MeshBasicMaterial({ color: 0 }),
    );
    const scene = new THREE.Scene().add(ground);
    rig.root.updateMatrixWorld(true);
    const blocks = rig.parts.map(({ name, object: { children } }) => {
      // Red tells the block and green the way that a face looks, so that faces which merely cross are not counted.
      const material = [0, 1, 2, 3, 4, 5].map(
        (face) => new THREE.MeshBasicMaterial({ color: new THREE.Color(name / 255, face / 5, 0) }),
      );
      const block = new THREE.Mesh(children[0].geometry.clone().applyMatrix4(children[0].matrixWorld), material);
      scene.add(block);
      return block;
    });
    const most = {};
    for (let view = 0; view < VIEWS; view++) {
      const toward = new THREE.Vector3().setFromSphericalCoords(1, Math.acos(1 - (view + 0.5) / VIEWS), view * 2.4);
      camera.position.copy(toward).multiplyScalar(5).y += 0.25;
      camera.lookAt(0, 0.25, 0);
      // Where three blocks share a plane only the first and last in the order show, so it changes with the view.
      const order = shuffled(random, blocks);
      const [first, second] = [NUDGE, -NUDGE].map((nudge) => {
        for (const [index, block] of order.entries()) block.position.copy(toward).multiplyScalar(index * nudge);
        renderer.render(scene, camera);
        const pixels = new Uint8Array(SIZE * SIZE * 4);
        renderer.readRenderTargetPixels(renderer.getRenderTarget(), 0, 0, SIZE, SIZE, pixels);
        return pixels;
      });
      const areas = {};
      for (let i = 0; i < first.length; i += 4) {
        if (first[i] === second[i] || !first[i] || !second[i] || first[i + 1] !== second[i + 1]) continue;
        const pair = [first[i], second[i]].sort().join();
        areas[pair] = (areas[pair] ?? 0) + (SPAN / SIZE) ** 2;
      }
      for (const [pair, area] of Object.entries(areas)) most[pair] = Math.max(most[pair] ?? 0, area);
    }
    return most;
  }

  return seedList.flatMap((seed) => {
    const random = seededRandom(seed);
    const rig = pile(random);
    const { findings } = auditRig(rig, { exact: true, style: false });
    const fights = findings.filter(({ code, clip }) => code === 'Z_FIGHTING' && clip === 'deploy');
    const most = flickerOf(rig, random);
    const reported = Object.fromEntries(fights.map(({ parts, measured }) => [parts.toSorted().join(), measured]));
    const pairs = new Set([...Object.keys(most), ...Object.keys(reported)]);
    return [...pairs].map((pair) => ({ seed, pair, reported: reported[pair] ?? 0, pictured: most[pair] ?? 0 }));
  });
}

let browser;
let host;
beforeAll(async () => {
  [browser, host] = await Promise.all([launchChromium(), serveFolder(ROOT)]);
});
afterAll(async () => {
  await browser?.close();
  host?.close();
});

test('the fights that the audit reports are those that pictures show', async () => {
  const page = await browser.newPage();
  await page.goto(`${host.url}package.json`);
  const pairs = await page.evaluate(
    compareWithPictures,
    repeat(process.env.RIGLAB_FULL ? 20 : 5, (seed) => seed),
  );
  // Along an edge a pixel or two flips as well.
  const NOISE = 0.002;
  const pictured = pairs.filter((pair) => pair.pictured > NOISE);
  const large = pairs.filter((pair) => pair.reported > 0.02);
  expect(large.length).toBeGreaterThan(10);
  // Each looks along 40-odd lines of its own, so either may miss what shows only through a slot.
  const shareOf = (list, holds) => list.filter(holds).length / list.length;
  expect(shareOf(pictured, (pair) => pair.reported > 0)).toBeGreaterThan(0.95);
  expect(shareOf(large, (pair) => pair.pictured > NOISE)).toBeGreaterThan(0.9);
  expect(shareOf(pictured, (pair) => pair.pictured < 1.3 * pair.reported + NOISE)).toBeGreaterThan(0.9);
});
