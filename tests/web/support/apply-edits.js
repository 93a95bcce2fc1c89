// Makes the changes that findings list in `edits`, as an author would make them in the file.
import { createRig } from '../../../js/contract.js';
import { INTERNALS } from '../../../js/internal/describe.js';

const changed = (old, edit) => ('by' in edit ? old + edit.by : edit.value);

function editSequence(sequence, edit) {
  const [property, axis, end] = edit.field.split('.');
  if (property === 'sound' && axis) sequence.sound[axis] = changed(sequence.sound[axis] ?? 1, edit);
  else if (!end) sequence[property] = changed(sequence[property], edit);
  else {
    const target = `${property}.${axis}`;
    if (!sequence.channels.some((channel) => channel.target === target)) sequence.channels.push({ target });
    const channel = sequence.channels.findLast((candidate) => candidate.target === target);
    channel[end] = changed(channel[end], edit);
  }
}

/** A new rig on the objects of one from `createRig`, which must not be used again. */
export function applyEdits(rig, edits) {
  const { restChannels } = rig.setTime[INTERNALS];
  for (const { object } of rig.parts) {
    const build = restChannels(object);
    object.position.fromArray(build);
    object.rotation.set(...build.slice(3, 6));
    object.scale.fromArray(build, 6);
    object.visible = true;
  }
  const clips = JSON.parse(JSON.stringify(rig.clips));
  for (const edit of edits) {
    if ('clip' in edit) {
      editSequence(clips[edit.clip].sequences[edit.sequence], edit);
      continue;
    }
    const object =
      edit.path?.reduce((parent, index) => parent.children[index], rig.root) ??
      rig.parts.find(({ name }) => name === edit.part).object;
    const [property, axis] = edit.field.split('.');
    object[property][axis] = changed(object[property][axis], edit);
  }
  const edited = createRig({ name: rig.name, root: rig.root, parts: rig.parts, clips });
  edited.setSpeed(rig.speed());
  return edited;
}
