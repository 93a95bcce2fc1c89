import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { validateBytes } from 'gltf-validator';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { ch, createRig, seq } from '../../js/contract.js';
import { exportGlb, loadGltf } from '../../js/gltf.js';
import { readContainer } from '../../js/internal/gltf/container.js';
import { createMachine } from '../../js/machine.js';
import { MACHINES } from '../../js/machines.js';
import { canvasTex, makeMaterials } from '../../js/stock.js';
import { riglab, scratchFolder } from './support/command.js';
import { FIXTURE_NAMES, fixturePath, ROOT } from './support/fixtures.js';
import { cabinet, differenceFromMixer, HOST, mixerFor, parse } from './support/gltf.js';
import { THREE_VERSIONS } from './support/three-versions.js';

const FULL = Boolean(process.env.RIGLAB_FULL);
const EXAMPLES = join(ROOT, 'examples', 'rigs');
const RIGS = [...FIXTURE_NAMES.map(fixturePath), ...readdirSync(EXAMPLES).map((name) => join(EXAMPLES, name))]
  .filter((path) => path.endsWith('.js') && (FULL || /beacon-pylon/.test(path)))
  .map((path) => [basename(path), path]);
const scratch = scratchFolder();

async function errorsIn(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0);
}

/** The eight corners of a mesh's box in the world, for each instance; null for a mesh that does not show. */
function cornersIn(root) {
  const found = [];
  const add = ({ geometry }, matrix, shown) => {
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    const ends = [geometry.boundingBox.min, geometry.boundingBox.max];
    const corner = (i) => new THREE.Vector3(ends[i & 1].x, ends[(i >> 1) & 1].y, ends[i >> 2].z).applyMatrix4(matrix);
    found.push(shown && matrix.determinant() !== 0 ? [0, 1, 2, 3, 4, 5, 6, 7].map(corner) : null);
  };
  (function visit(object, shown) {
    for (let i = 0; object.isInstancedMesh && i < object.count; i++) {
      add(
        object,
        new THREE.Matrix4().fromArray(object.instanceMatrix.array, 16 * i).premultiply(object.matrixWorld),
        shown,
      );
    }
    if (object.isMesh && !object.isInstancedMesh) {
      // The loader makes a mesh of each material's group.
      for (const _ of Array.isArray(object.material) ? object.geometry.groups : [0])
        add(object, object.matrixWorld, shown);
    }
    for (const child of object.children) visit(child, shown && child.visible);
  })(root, root.visible);
  return found;
}

/** How far three's mixer, playing the file, puts any corner of any mesh from where the rig does. */
async function playbackError(rig, bytes, steps) {
  const gltf = await parse(bytes);
  const play = mixerFor(gltf);
  expect(gltf.animations.map(({ name }) => name)).toEqual(Object.keys(rig.clips));
  let worst = 0;
  for (const [index, [clip, { sequences }]] of Object.entries(rig.clips).entries()) {
    const duration = rig.duration(clip);
    expect(gltf.animations[index].duration).toBeCloseTo(duration, 5);
    const spread = Array.from({ length: steps }, (_, i) => (duration * (i + 0.3712)) / steps);
    const nearEdges = FULL ? sequences.flatMap(({ at, dur }) => [at + 2e-5, at + dur - 2e-5, at + dur * 0.93]) : [];
    for (const time of [0, duration, ...spread, ...nearEdges.filter((t) => t > 0 && t < duration)]) {
      rig.setTime(clip, time);
      rig.root.updateMatrixWorld(true);
      play(index, time === duration ? gltf.animations[index].duration : time);
      const [wanted, got] = [cornersIn(rig.root), cornersIn(gltf.scene)];
      if (got.map(Boolean).join() !== wanted.map(Boolean).join()) throw new Error(`${clip} at ${time}: others show`);
      for (const [mesh, corners] of wanted.entries()) {
        for (const [i, corner] of corners?.entries() ?? []) worst = Math.max(worst, corner.distanceTo(got[mesh][i]));
      }
    }
  }
  return worst;
}

function mast(three, material = new three.MeshStandardMaterial(), others = []) {
  const root = new three.Group();
  const object = new three.Mesh(new three.BoxGeometry(), material);
  root.add(object, ...others);
  const rise = seq('rise', 'mast', 0.5, 1, [ch('position.y', -1, 2)], { appear: true });
  const parts = [{ name: 'mast', group: 'tower', index: 3, object, explode: [0, 2, 0] }];
  return createRig({ name: 'mast', root, parts, clips: { deploy: { sequences: [rise] }, retract: { sequences: [] } } });
}

async function pixelsIn(bytes, index) {
  const { json, body } = readContainer(bytes);
  const { byteOffset, byteLength } = json.bufferViews[json.images[index].bufferView];
  const image = await loadImage(Buffer.from(body.subarray(byteOffset, byteOffset + byteLength)));
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return [...context.getImageData(0, 0, image.width, image.height).data];
}

describe('riglab export', () => {
  test.for(RIGS)('%s is valid, and plays back within 1 mm', async ([name, path]) => {
    const output = join(scratch.path, `${name}.glb`);
    const { code, stdout, stderr } = await riglab(['export', path, '-o', output, '--timeout', '600']);
    expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: `${output}\n`, stderr: '' });
    const bytes = readFileSync(output);
    expect(await errorsIn(bytes)).toEqual([]);
    const rig = (await import(/* @vite-ignore */ path)).default({ THREE });
    const error = await playbackError(rig, bytes, FULL ? 200 : 40);
    if (FULL) console.log(`${name}: ${(error * 1000).toFixed(3)} mm, ${Math.round(bytes.length / 1024)} KB`);
    expect(error).toBeLessThan(0.001);
    const item = await loadGltf(bytes, HOST);
    expect(item.parts.map((part) => part.name).sort()).toEqual(rig.parts.map((part) => part.name).sort());
  });

  test('paints canvasTex the right way up', async () => {
    const file = scratch.write(
      'sign.js',
      `import { createRig } from './contract.js';
      import { canvasTex } from './stock.js';
      export default function ({ THREE }) {
        const map = canvasTex(THREE, (ctx) => {
          ctx.fillStyle = '#00f'; ctx.fillRect(0, 0, 1, 2);
          ctx.fillStyle = '#f00'; ctx.fill(new Path2D('M0 0h1v1h-1z'));
        }, 1, 2);
        const root = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map }));
        root.add(new THREE.Sprite());
        return createRig({ name: 'sign', root, parts: [], clips: { deploy: { sequences: [] } } });
      }`,
    );
    const output = join(scratch.path, 'new folder', 'sign.glb');
    expect(await riglab(['export', file, '-o', output])).toMatchObject({
      code: 0,
      stderr: `${file}: warning: Sprite is left out\n`,
    });
    expect(await errorsIn(readFileSync(output))).toEqual([]);
    // A canvas's bottom row is at v = 0, which in glTF is an image's first.
    expect(await pixelsIn(readFileSync(output), 0)).toEqual([0, 0, 255, 255, 255, 0, 0, 255]);
  });

  test('never writes over the rig, nor over an earlier export when it fails', async () => {
    const file = scratch.write('broken.js', 'export default function () {\n  throw new Error("no");\n}');
    const [link, earlier] = [join(scratch.path, 'link.glb'), scratch.write('earlier.glb', 'kept')];
    symlinkSync(file, link);
    for (const [args, message] of [
      [['-o', link], /is the rig file itself/],
      [['-o', `${earlier}.gltf`], /must end in \.glb/],
      [[], /-o OUT\.glb/],
      [['-o', earlier], /broken\.js: line 2: the factory threw/],
    ]) {
      expect(await riglab(['export', file, ...args])).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(message),
      });
    }
    expect([readFileSync(earlier, 'utf8'), existsSync(`${earlier}.gltf`)]).toEqual(['kept', false]);
  });
});

describe('exportGlb', () => {
  test.for(THREE_VERSIONS)('writes stock textures with no canvas, on three %s', async ([, three]) => {
    const { bytes, warnings } = await exportGlb(mast(three, makeMaterials(three).hazard));
    expect([await errorsIn(bytes), warnings]).toEqual([[], []]);
    expect(new Set(await pixelsIn(bytes, 0)).size).toBeGreaterThan(20);
  });

  test('says what to install for a texture that nothing has painted', async () => {
    const rig = mast(THREE, new THREE.MeshBasicMaterial({ map: canvasTex(THREE, () => {}) }));
    await expect(exportGlb(rig)).rejects.toThrow('npm install @napi-rs/canvas');
  });

  test('keeps hidden nodes under a wrapper that every clip keys in steps', async () => {
    const spare = Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name: 'spare', visible: false });
    const { json } = readContainer((await exportGlb(mast(THREE, undefined, [spare]))).bytes);
    for (const { channels, samplers } of json.animations) {
      expect(
        channels.map(({ target, sampler }) => [
          json.nodes[target.node].name,
          target.path,
          samplers[sampler].interpolation,
        ]),
      ).toEqual([
        ['mast', 'translation', 'LINEAR'],
        ['mast-visibility', 'scale', 'STEP'],
        ['spare-visibility', 'scale', 'STEP'],
      ]);
    }
    expect(json.meshes).toHaveLength(2);
  });

  test('rests deployed, so that a viewer that plays nothing has something to show', async () => {
    const { bytes } = await exportGlb(mast(THREE));
    const { min, max } = new THREE.Box3().setFromObject((await parse(bytes)).scene);
    expect([min.y, max.y]).toEqual([1.5, 2.5]);
    expect((await loadGltf(bytes, HOST)).parts[0].object.position.y).toBe(-1);
  });

  test.runIf(FULL).for(MACHINES)('bakes the machine $id, flow and all', { timeout: 600_000 }, async (definition) => {
    const machine = createMachine(definition, { THREE });
    const { bytes, warnings } = await exportGlb(machine);
    expect([await errorsIn(bytes), warnings]).toEqual([[], []]);
    const error = await playbackError(machine, bytes, 60);
    console.log(`${definition.id}: ${(error * 1000).toFixed(3)} mm, ${Math.round(bytes.length / 1024)} KB`);
    expect(error).toBeLessThan(0.001);
  });

  test('ignores explode and part switches, and leaves the rig as it was', async () => {
    const rig = mast(THREE);
    const plain = await exportGlb(rig);
    rig.setExplode(1);
    rig.setPartEnabled('mast', false);
    rig.play('deploy', { from: 1 });
    expect((await exportGlb(rig)).bytes).toEqual(plain.bytes);
    expect([rig.time(), rig.playing(), rig.partEnabled('mast'), rig.parts[0].object.position.y]).toEqual([
      1,
      true,
      false,
      2.5,
    ]);
  });

  test('mends or maps what glTF is strict about', async () => {
    const texel = (...rgba) => new THREE.DataTexture(new Uint8Array(rgba), 1, 1);
    const glossy = new THREE.MeshPhysicalMaterial({
      roughnessMap: texel(0, 40, 0, 255),
      metalnessMap: texel(0, 0, 90, 255),
      normalMap: texel(128, 128, 255, 255),
      bumpMap: texel(0, 0, 0, 255),
      emissive: '#f80',
      emissiveIntensity: 4,
      clearcoat: 1,
      flatShading: true,
    });
    const bare = new THREE.BoxGeometry().deleteAttribute('uv');
    bare.attributes.normal.array.fill(0);
    const many = new THREE.InstancedMesh(bare, glossy, 2);
    many.setMatrixAt(0, new THREE.Matrix4().makeScale(-1, 2, 1).setPosition(3, 0, 0));
    many.setMatrixAt(1, new THREE.Matrix4().makeScale(0, 0, 0));
    many.setColorAt(0, new THREE.Color(2, 0, 0));
    const rig = mast(THREE, Array(6).fill(new THREE.MeshPhongMaterial()), [many, new THREE.PointLight()]);
    rig.root.userData = { many, kept: [1] };
    const { bytes, warnings } = await exportGlb(rig);
    expect(await errorsIn(bytes)).toEqual([]);
    expect(warnings).toEqual(['the bumpMap of material "MeshPhysicalMaterial" is left out']);
    expect(await pixelsIn(bytes, 1)).toEqual([255, 40, 90, 255]);
    expect(readContainer(bytes).json.nodes[0].extras).toEqual({ kept: [1] });
    expect(await playbackError(rig, bytes, 10)).toBeLessThan(0.001);
  });

  test('bakes any deployable, such as an item with steps and cubic turns', async () => {
    const item = await loadGltf(cabinet(), HOST);
    const { bytes } = await exportGlb(item);
    expect(await errorsIn(bytes)).toEqual([]);
    expect(await playbackError(item, bytes, 300)).toBeLessThan(0.001);
    const again = await loadGltf(bytes, HOST);
    expect(again.extras.behavior).toEqual({ type: 'door' });
    expect(differenceFromMixer(again, await parse(bytes), 20)).toBeLessThan(1e-5);
  });

  test('refuses a pose that is not finite, and a clip of hours', async () => {
    const rig = mast(THREE);
    await expect(exportGlb({ ...rig, duration: () => 1e5 })).rejects.toThrow(/lasts 100000 s; a clip of 0 to 3600 s/);
    await expect(exportGlb({ ...rig, setTime: () => rig.root.position.setX(Number.NaN) })).rejects.toThrow(
      /not finite/,
    );
  });
});
