// The part of the top bar that chooses a rig. It also passes picked, dropped and pasted files to the loader.

import { SIDE_FILE } from '../../js/tools/gltf/names.js';
import { counted } from '../../js/tools/library.js';
import { buildRig, readRig } from '../files/build-rig.js';
import { download, readHost, SESSION, watchSaves } from '../files/host.js';
import { createIntake } from '../files/intake.js';
import { createModel } from '../stage/model.js';
import { textButton } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { toast, toasts } from '../ui/toast.js';
import { fileMenu } from './file-bar.js';
import { createGallery } from './gallery/gallery.js';
import { VIEWS } from './views.js';

/** @import { Entry, Loader } from '../files/loader.js' */
/** @import { Switcher } from './switcher.js' */
/** @typedef {ReturnType<typeof import('../playback/speaker.js').createSpeaker>} Speaker */

/**
 * @param {{ loader: Loader, speaker: Speaker, views: Switcher }} lab
 * @param {File[]} files
 * @param {import('../stage/picking.js').Pointer} [droppedAt]
 */
async function receive({ loader, speaker, views }, files, droppedAt) {
  const [taker] = [...VIEWS].find(([, { takes }]) => files.some(({ name }) => takes?.test(name))) ?? [];
  if (taker) return (await views.show(taker))?.receive?.(files);

  const { name, view } = views.state;
  const kept = await Promise.all(files.map((file) => view.keeps?.(file)));
  if (files.length > 0 && kept.every(Boolean)) return view.receive?.(files);

  const saves = view.openSave ? files.filter((file) => /\.json$/i.test(file.name)) : [];
  const rigs = [];
  const recordings = [];
  const sideFiles = files.filter(({ name }) => SIDE_FILE.test(name));
  const awaited = sideFiles.length > 0 && loader.addSideFiles(sideFiles);
  for (const file of files.filter((each) => !sideFiles.includes(each) && !saves.includes(each))) {
    const id = speaker.idOfRecording(file.name);
    if (id) recordings.push(speaker.useRecording(id, file.arrayBuffer()));
    else if (file.type.startsWith('audio/')) toast(`${file.name} is not named like a recording, such as rig_heavy.mp3`);
    else rigs.push(file);
  }
  const entries = rigs.length > 0 ? loader.addFiles(rigs) : [];
  if (view.placeFiles && entries.length + sideFiles.length > 0) {
    await view.placeFiles(entries, droppedAt);
  } else if (entries.length > 0) {
    loader.openOneOf(entries);
    if (view.showFile) view.showFile();
    else if (!VIEWS.get(name)?.usesFile) views.show('rig');
    if (entries.length > 1) toast(`${entries.length} files are in the menu at the top`);
  } else if (awaited && loader.state.wanted) {
    loader.open(loader.state.wanted);
  } else if (sideFiles.length > 0) {
    toast(`Keeping ${counted(sideFiles.length, 'side file')} for the next .glb or .gltf`);
  }
  for (const save of saves) await view.openSave?.(save);
  const used = (await Promise.all(recordings)).filter(Boolean).length;
  if (used > 0) toast(`Using ${counted(used, 'recording')}`);
}

/** @type {(session: import('../files/host.js').Session) => Entry[]} */
const servedEntries = ({ files, encoding }) =>
  files.map(({ name, url }) => ({ kind: 'file', name, title: name, from: url, encoding }));

/** @param {Loader} loader */
function followServer(loader) {
  const note = el('span.live');
  const stopped = el('p.server-stopped', {}, 'Server stopped. Run riglab lab again to see saved files.');
  // If this fails the server has stopped, which the stream reports.
  const relist = () =>
    readHost().then(
      (host) => loader.setServed(servedEntries(host)),
      () => {},
    );
  let isFirstLink = true;
  watchSaves({
    onSaved: (url) => (url === SESSION ? relist() : loader.reload(url)),
    onLink(connected) {
      note.textContent = connected ? 'Reloads on save' : '';
      if (!connected) return stopped.isConnected || toasts.prepend(stopped);
      stopped.remove();
      if (!isFirstLink) relist();
      isFirstLink = false;
      loader.catchUp();
    },
  });
  loader.watch(['wanted'], ({ wanted }) => {
    note.hidden = wanted?.kind !== 'file';
  });
  return note;
}

/**
 * @param {Awaited<ReturnType<typeof import('../files/host.js').readHost>>} host
 * @param {{ loader: Loader, speaker: Speaker, badge: HTMLElement, views: Switcher }} lab
 */
export function createFileControls(host, { loader, speaker, badge, views }) {
  /** @type {(Entry & { summary: string })[]} */
  const examples = host.examples.map(({ id, title, summary, url }) => ({
    kind: 'example',
    name: id,
    title,
    summary,
    from: url,
  }));
  loader.set({ entries: [...servedEntries(host), ...examples] });
  for (const { id, url } of host.sounds)
    speaker.useRecording(
      id,
      download(url).then((response) => response.arrayBuffer()),
    );

  const intake = createIntake(
    (files, droppedAt) => receive({ loader, speaker, views }, files, droppedAt),
    () => views.state.name === 'teardown',
  );
  const openGallery = createGallery(examples, {
    choose: loader.open,
    build: async (entry) => createModel((await buildRig((await readRig(entry)).source)).rig, () => {}),
  });
  const aboutFile = el('div.contents', {}, fileMenu(loader), badge, host.live && followServer(loader));
  const otherFiles = el(
    'div.contents',
    {},
    textButton('gallery', 'Examples', openGallery),
    textButton('paste', 'Paste', intake.askForText),
  );
  views.watch(['name'], ({ name }) => {
    for (const group of [aboutFile, otherFiles]) group.hidden = !VIEWS.get(name)?.usesFile;
  });
  return {
    elements: [aboutFile, el('span.spacer'), otherFiles, textButton('open', 'Open', intake.pick)],
    shortcut: { keys: 'O', does: 'Open files', on: { o: intake.pick } },
  };
}
