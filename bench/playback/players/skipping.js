// Plain JavaScript that keeps cursors into the clip, and touches only what moves in this frame.
import { oncePerModel, placeTree } from '../cast.js';
import { motionOf } from '../motion.js';
import { progress, write } from './plain.js';
import { readTrees } from './read-trees.js';

const motionFor = oncePerModel(motionOf);

class Instance {
  /**
   * @param {import('../cast.js').Member} member
   * @param {import('../cast.js').Tree} tree
   */
  constructor({ model, phase }, { objects }) {
    const { moves, switches } = motionFor(model);
    this.moves = moves;
    this.switches = switches;
    this.duration = model.duration;
    this.objects = objects;
    this.time = 0;
    this.firstUnfinished = 0;
    this.nextSwitch = 0;
    this.advance(phase);
  }

  /** Goes backwards, so that the first move on a channel has the last word. */
  rewind() {
    const { moves, switches, objects } = this;
    for (let i = moves.length - 1; i >= 0; i--) {
      const { part, changes } = moves[i];
      for (let k = 0; k < changes.length; k++) write(objects[part], changes[k].channel, changes[k].from);
    }
    for (let i = switches.length - 1; i >= 0; i--) objects[switches[i].part].visible = !switches[i].visible;
    this.firstUnfinished = 0;
    this.nextSwitch = 0;
  }

  /** @param {number} dt */
  advance(dt) {
    const { moves, switches, objects } = this;
    let before = this.time;
    let time = before + dt;
    if (time >= this.duration) {
      time %= this.duration;
      before = 0;
      this.rewind();
    }
    this.time = time;
    for (let i = this.firstUnfinished; i < moves.length && moves[i].at <= time; i++) {
      const move = moves[i];
      if (move.end <= time && i === this.firstUnfinished) this.firstUnfinished++;
      if (move.end < before) continue;
      const eased = progress(move, time);
      const object = objects[move.part];
      for (let k = 0; k < move.changes.length; k++) {
        const { channel, from, to } = move.changes[k];
        write(object, channel, from + (to - from) * eased);
      }
    }
    while (this.nextSwitch < switches.length && switches[this.nextSwitch].time <= time) {
      const { part, visible } = switches[this.nextSwitch++];
      objects[part].visible = visible;
    }
  }
}

/** @type {import('./index.js').CreatePlayer} */
export function createPlayer(cast, scene) {
  const trees = cast.map((member) => placeTree(member, scene));
  const instances = cast.map((member, index) => new Instance(member, trees[index]));
  return {
    update(dt) {
      for (let i = 0; i < instances.length; i++) instances[i].advance(dt);
    },
    ...readTrees(trees),
  };
}
