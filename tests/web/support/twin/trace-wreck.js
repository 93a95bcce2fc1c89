// Follows each top-level assembly through a clip, in world space.
import { Vector3 } from 'three';
import { partsAbove, visibleMeshes, wholeBox, worldMatrix } from './boxes.js';
import { createPoser } from './pose.js';
import { cuesOf, durationOf, endOf, hasMotion, instant } from './timeline.js';

const EVEN_STEPS = 60;

function sampleTimes(clip) {
  const even = Array.from({ length: EVEN_STEPS + 1 }, (_, step) => (durationOf(clip) * step) / EVEN_STEPS);
  const within = clip.sequences.flatMap((sequence) => [sequence.at, sequence.at + sequence.dur / 2, endOf(sequence)]);
  const times = [...even, ...within, ...cuesOf(clip).map(({ time }) => time)];
  return [...new Map(times.map((time) => [instant(time), time])).values()].sort((a, b) => a - b);
}

/** The last sample before the origin first rises or comes to its final height. */
function landingOf(samples) {
  const restHeight = samples.at(-1).origin.y;
  const hasDropped = ({ origin }) => origin.y < samples[0].origin.y - 1e-9;
  const risesAfter = (index) => samples[index + 1]?.origin.y > samples[index].origin.y + 1e-9;
  return samples.find(
    (sample, index) => sample.origin.y <= restHeight + 1e-9 || (hasDropped(sample) && risesAfter(index)),
  );
}

function sampleOf(root, part, meshes, time) {
  const box = wholeBox(meshes, part);
  return {
    time,
    origin: new Vector3().setFromMatrixPosition(worldMatrix(root, part.object)),
    centre: box.getCenter(new Vector3()),
    size: box.getSize(new Vector3()),
    lowest: box.min.y,
    heights: meshes.flatMap(({ vertices }) => vertices.map(({ y }) => y)),
  };
}

/**
 * One entry for each top-level part of a description at its build pose: its `members`' names, its own `sequences`,
 * whether it `moves`, and `samples` of its whole assembly, among them `first`, `landing` and `last`.
 * A sample's `lowestOfRaised` is the height of the lowest vertex that began above the ground.
 */
export function traceAssemblies({ root, parts }, clip) {
  const pose = createPoser({ parts, clips: { clip } });
  const tops = parts.filter((part) => partsAbove(parts, part.object).length === 1);
  const frames = sampleTimes(clip).map((time) => {
    pose('clip', time);
    const meshes = visibleMeshes({ root, parts });
    return tops.map((top) =>
      sampleOf(
        root,
        top,
        meshes.filter(({ owners }) => owners.includes(top)),
        time,
      ),
    );
  });
  return tops.map((part, index) => {
    const samples = frames.map((frame) => frame[index]);
    const sequences = clip.sequences.filter((sequence) => sequence.part === part.name);
    // Thousands of traces are kept at once, so only the first sample keeps every vertex's height.
    const startHeights = samples[0].heights;
    for (const sample of samples) {
      sample.lowestOfRaised = Math.min(...sample.heights.filter((_, vertex) => startHeights[vertex] >= 0));
      if (sample !== samples[0]) sample.heights = null;
    }
    const members = parts.filter((other) => partsAbove(parts, other.object).includes(part)).map(({ name }) => name);
    const [first, landing, last] = [samples[0], landingOf(samples), samples.at(-1)];
    return { part, members, sequences, moves: sequences.some(hasMotion), samples, first, landing, last };
  });
}
