// Copies plain data into either wasm module. Heap views are fetched anew after every call, which may grow the memory.

/** @typedef {number} Builder the address of a snapshot that the core is collecting */
/** @typedef {import('../generated/runtime.js').MainModule | import('../generated/tools.js').MainModule
 *   | import('../generated/fleet.js').MainModule} Core */
/**
 * @typedef {object} RigData
 * @property {import('./describe.js').Description} description
 * @property {ReturnType<typeof import('./describe.js').describeInterface>} [members]
 * @property {import('./read-scene.js').Scene} [scene]
 */

/** @type {(core: Core, builder: Builder, numbers: number[]) => void} */
export const fillScratch = (core, builder, numbers) => core.HEAPF64.set(numbers, core.scratch(builder) / 8);

/** @type {(core: Core, builder: Builder, description: RigData['description']) => void} */
function sendDescription(core, builder, { name, parts, clips, malformed }) {
  core.setName(builder, name);
  for (const part of parts) {
    fillScratch(core, builder, [...part.build, ...part.pivot, ...(part.explode ?? [])]);
    core.addPart(builder, part.name, part.group, part.index, part.explode !== null, part.node, part.order, part.frozen);
  }
  for (const clip of clips) {
    core.addClip(builder, clip.name);
    for (const s of clip.sequences) {
      core.addSequence(builder, s.name, s.part, s.at, s.dur, s.ease, s.appear, s.vanish);
      for (const { target, from, to } of s.channels) core.addChannel(builder, target, from, to);
      if (s.sound) core.setSound(builder, s.sound.id, s.sound.rate, s.sound.gain, s.sound.at);
    }
  }
  for (const m of malformed) core.addMalformed(builder, m.clip, m.sequence, m.field, m.expected, m.found);
}

/** @type {(core: Core, builder: Builder, scene: import('./read-scene.js').Scene) => void} */
function sendScene(core, builder, { nodes, geometries, materials, meshes }) {
  for (const node of nodes) {
    fillScratch(core, builder, node.matrix);
    core.addNode(builder, node.name, node.parent, node.childIndex, node.instance, node.visible);
  }
  for (const { type, positions, indices } of geometries) {
    const positionsAt = core.addGeometry(builder, type, positions.length);
    const indicesAt = core.addIndices(builder, indices.length);
    core.HEAPF32.set(positions, positionsAt / 4);
    core.HEAPU32.set(indices, indicesAt / 4);
  }
  for (const m of materials)
    core.addMaterial(builder, m.name, m.visible, m.opacity, m.color, m.emissive, m.metalness, m.roughness);
  for (const mesh of meshes) {
    core.addMesh(builder, mesh.node, mesh.geometry);
    for (const material of mesh.materials) core.addMeshMaterial(builder, material);
  }
}

/**
 * Lends `use` the core's copy of the data.
 * @template T
 * @param {Core} core
 * @param {RigData} data
 * @param {(builder: Builder) => T} use
 */
export function withBuilder(core, { description, members, scene }, use) {
  const builder = core.newBuilder();
  try {
    sendDescription(core, builder, description);
    if (scene) sendScene(core, builder, scene);
    if (members) {
      core.setApi(builder, members.api);
      for (const method of members.methods) core.addMethod(builder, method);
      for (const seconds of members.durations) core.addDuration(builder, seconds);
    }
    return use(builder);
  } finally {
    core.deleteBuilder(builder);
  }
}
