// Plain JavaScript that evaluates and writes every animated channel on every frame.
import { oncePerModel, placeTree } from '../cast.js';
import { motionOf } from '../motion.js';
import { progress, write } from './plain.js';
import { readTrees } from './read-trees.js';

/** @import { Move } from '../motion.js' */
/** @typedef {{ part: number, channel: number, spans: { move: Move, from: number, to: number }[] }} Track */

const tracksOf = oncePerModel((model) => {
  const { moves, switches } = motionOf(model);
  /** @type {Map<string, Track>} */
  const tracks = new Map();
  for (const move of moves) {
    for (const { channel, from, to } of move.changes) {
      const key = `${move.part} ${channel}`;
      const track = tracks.get(key) ?? { part: move.part, channel, spans: [] };
      track.spans.push({ move, from, to });
      tracks.set(key, track);
    }
  }
  const switchesByPart = model.rig.parts.map((_, part) => switches.filter((change) => change.part === part));
  return { tracks: [...tracks.values()], switchesByPart: switchesByPart.filter(({ length }) => length > 0) };
});

/** @type {import('./index.js').CreatePlayer} */
export function createPlayer(cast, scene) {
  const trees = cast.map((member) => placeTree(member, scene));
  const instances = cast.map(({ model, phase }, index) => {
    const { tracks, switchesByPart } = tracksOf(model);
    return { tracks, switchesByPart, duration: model.duration, objects: trees[index].objects, time: phase };
  });

  /** @type {(instance: (typeof instances)[number], dt: number) => void} */
  function advance(instance, dt) {
    const { tracks, switchesByPart, objects, duration } = instance;
    let time = instance.time + dt;
    if (time >= duration) time %= duration;
    instance.time = time;
    for (let i = 0; i < tracks.length; i++) {
      const { part, channel, spans } = tracks[i];
      let latest = spans.length - 1;
      while (latest > 0 && spans[latest].move.at > time) latest--;
      const { move, from, to } = spans[latest];
      write(objects[part], channel, from + (to - from) * progress(move, time));
    }
    for (let i = 0; i < switchesByPart.length; i++) {
      const switches = switchesByPart[i];
      let visible = !switches[0].visible;
      for (let k = 0; k < switches.length && switches[k].time <= time; k++) visible = switches[k].visible;
      objects[switches[0].part].visible = visible;
    }
  }

  return {
    update(dt) {
      for (let i = 0; i < instances.length; i++) advance(instances[i], dt);
    },
    ...readTrees(trees),
  };
}
