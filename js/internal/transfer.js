// Copies plain data into either wasm module. Heap views are fetched anew after every call, which may grow the memory.

/** @typedef {import('../generated/runtime.js').Builder} Builder */
/** @typedef {Pick<import('../generated/runtime.js').MainModule, 'Builder' | 'HEAPF32' | 'HEAPF64' | 'HEAPU32'>} Core */
/**
 * @typedef {object} RigData
 * @property {import('./describe.js').Description} description
 * @property {ReturnType<typeof import('./describe.js').describeInterface>} [members]
 * @property {import('./read-scene.js').Scene} [scene]
 */

/** @type {(core: Core, builder: Builder, numbers: number[]) => void} */
export const fillScratch = (core, builder, numbers) => core.HEAPF64.set(numbers, builder.scratch() / 8);

/** @type {(core: Core, builder: Builder, description: RigData['description']) => void} */
function sendDescription(core, builder, { name, parts, clips, malformed }) {
  builder.setName(name);
  for (const part of parts) {
    fillScratch(core, builder, [...part.build, ...part.pivot, ...(part.explode ?? [])]);
    builder.addPart(part.name, part.group, part.index, part.explode !== null, part.node, part.order, part.frozen);
  }
  for (const clip of clips) {
    builder.addClip(clip.name);
    for (const s of clip.sequences) {
      builder.addSequence(s.name, s.part, s.at, s.dur, s.ease, s.appear, s.vanish);
      for (const { target, from, to } of s.channels) builder.addChannel(target, from, to);
      if (s.sound) builder.setSound(s.sound.id, s.sound.rate, s.sound.gain, s.sound.at);
    }
  }
  for (const m of malformed) builder.addMalformed(m.clip, m.sequence, m.field, m.expected, m.found);
}

/** @type {(core: Core, builder: Builder, scene: import('./read-scene.js').Scene) => void} */
function sendScene(core, builder, { nodes, geometries, materials, meshes }) {
  for (const node of nodes) {
    fillScratch(core, builder, node.matrix);
    builder.addNode(node.name, node.parent, node.childIndex, node.instance, node.visible);
  }
  for (const { type, positions, indices } of geometries) {
    const positionsAt = builder.addGeometry(type, positions.length);
    const indicesAt = builder.addIndices(indices.length);
    core.HEAPF32.set(positions, positionsAt / 4);
    core.HEAPU32.set(indices, indicesAt / 4);
  }
  for (const m of materials)
    builder.addMaterial(m.name, m.visible, m.opacity, m.color, m.emissive, m.metalness, m.roughness);
  for (const mesh of meshes) {
    builder.addMesh(mesh.node, mesh.geometry);
    for (const material of mesh.materials) builder.addMeshMaterial(material);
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
  const builder = new core.Builder();
  try {
    sendDescription(core, builder, description);
    if (scene) sendScene(core, builder, scene);
    if (members) {
      builder.setApi(members.api);
      for (const method of members.methods) builder.addMethod(method);
      for (const seconds of members.durations) builder.addDuration(seconds);
    }
    return use(builder);
  } finally {
    builder.delete();
  }
}
