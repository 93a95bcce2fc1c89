import { Vector3 } from 'three';
import { createPoser } from './pose.js';
import { clampToClip, cuesOf, durationOf, instant } from './timeline.js';

/** The whole deployable interface on the twin's poses and cues, with none of the product's code. */
export function createHandRolled({ name, root, parts, clips, playSound = null }) {
  const poseParts = createPoser({ parts, clips });
  const unexploded = new Map(parts.map((part) => [part, part.object.position.clone()]));
  const disabled = new Set();
  const silenced = new Set();
  const state = { clip: 'deploy', time: 0, speed: 1, explode: 0, muted: false, playback: null };

  function pose() {
    for (const part of parts) part.object.position.copy(unexploded.get(part));
    poseParts(state.clip, state.time);
    for (const part of parts) {
      unexploded.get(part).copy(part.object.position);
      part.object.position.addScaledVector(new Vector3(...part.explode), state.explode);
      if (disabled.has(part.name)) part.object.visible = false;
    }
  }

  function setTime(clip, time) {
    Object.assign(state, { clip, time: clampToClip(clips[clip], time), playback: null });
    pose();
  }

  function play(clip, { onDone, from = 0 } = {}) {
    setTime(clip, from);
    state.playback = { onDone, cues: cuesOf(clips[clip]).filter((cue) => instant(cue.time) >= instant(from)) };
  }

  function update(dt) {
    if (!state.playback) return false;
    const { cues, onDone } = state.playback;
    const duration = durationOf(clips[state.clip]);
    state.time += dt * state.speed;
    const finished = instant(state.time) >= instant(duration);
    if (finished) state.time = duration;
    pose();
    while (cues.length > 0 && instant(cues[0].time) <= instant(state.time)) {
      const { sound } = cues.shift();
      if (!state.muted && !disabled.has(sound.part) && !silenced.has(sound.part)) playSound?.(sound);
    }
    if (finished) {
      state.playback = null;
      onDone?.();
    }
    return state.playback !== null;
  }

  function partOf(object) {
    return object ? (parts.find((part) => part.object === object) ?? partOf(object.parent)) : null;
  }

  pose();
  return {
    api: 1,
    name,
    root,
    parts,
    clips,
    play,
    update,
    setTime,
    partOf,
    duration: (clip) => durationOf(clips[clip]),
    playing: () => state.playback !== null,
    clip: () => state.clip,
    time: () => state.time,
    partEnabled: (partName) => !disabled.has(partName),
    soundEnabled: (partName) => !silenced.has(partName),
    stop() {
      state.playback = null;
    },
    setSpeed(speed) {
      state.speed = speed;
    },
    setExplode(amount) {
      state.explode = amount;
      pose();
    },
    setPartEnabled(partName, on) {
      disabled[on ? 'delete' : 'add'](partName);
      pose();
    },
    setSoundEnabled(partName, on) {
      silenced[on ? 'delete' : 'add'](partName);
    },
    setMuted(on) {
      state.muted = on;
    },
    dispose() {
      state.playback = null;
      root.removeFromParent();
    },
  };
}
