// The rig view: wires the shared stage, bench and panels to rig files and their audit.
import { counted } from '../../../js/internal/report.js';
import { createBench } from '../../bench/bench.js';
import { createSpeaker } from '../../bench/speaker.js';
import { putOnStage } from '../../bench/staging.js';
import { createSubject } from '../../bench/subject.js';
import { download, readHost, watchSaves } from '../../files/host.js';
import { createIntake } from '../../files/intake.js';
import { createContractPanel } from '../../panels/contract/contract-panel.js';
import { createFaultFinder } from '../../panels/contract/fault-finder.js';
import { createGallery } from '../../panels/gallery/gallery.js';
import { createInspectorPanel } from '../../panels/inspector/inspector-panel.js';
import { createPartsPanel } from '../../panels/parts/parts-panel.js';
import { createTimelinePanel } from '../../panels/timeline/timeline-panel.js';
import { createTransportBar } from '../../panels/timeline/transport-bar.js';
import { createStage } from '../../stage/stage.js';
import { addToolbar } from '../../stage/toolbar.js';
import { iconButton, textButton } from '../../ui/controls.js';
import { el } from '../../ui/dom.js';
import { createShell } from '../../ui/shell.js';
import { bindShortcuts } from '../../ui/shortcuts.js';
import { createStore } from '../../ui/store.js';
import { toast } from '../../ui/toast.js';
import { buildRig, readSource } from './build-rig.js';
import { fileMenu, loadingNote, verdictBadge } from './file-bar.js';
import { createLoader } from './loader.js';
import { followAddress } from './place-in-address.js';

/** @import { Entry, Loader } from './loader.js' */
/** @import { Verdict } from '../../panels/contract/contract-panel.js' */

/** @type {(files: File[], loader: Loader, speaker: ReturnType<typeof createSpeaker>) => Promise<void>} */
async function receive(files, loader, speaker) {
  const rigs = [];
  const recordings = [];
  for (const file of files) {
    const id = speaker.idOfRecording(file.name);
    if (id) recordings.push(speaker.useRecording(id, file.arrayBuffer()));
    else if (file.type.startsWith('audio/')) toast(`${file.name} is not named like a recording, such as rig_heavy.mp3`);
    else rigs.push(file);
  }
  if (rigs.length > 0) loader.addFiles(rigs);
  if (rigs.length > 1) toast(`${rigs.length} files are in the menu at the top`);
  const used = (await Promise.all(recordings)).filter(Boolean).length;
  if (used > 0) toast(`Using ${counted(used, 'recording')}`);
}

/** @param {Loader} loader */
function liveNote(loader) {
  const note = el('span.live');
  watchSaves({
    onSaved: loader.reload,
    onLink(connected) {
      note.textContent = connected ? 'Reloads on save' : 'Server stopped';
    },
  });
  loader.watch(['wanted'], ({ wanted }) => {
    note.hidden = wanted?.kind !== 'file';
  });
  return note;
}

/** @param {HTMLElement} page */
export async function startRigView(page) {
  const host = await readHost();
  const stage = createStage();
  page.replaceChildren();
  const bench = createBench();
  const { frame, goHome } = putOnStage(bench, stage);
  const speaker = createSpeaker(bench, stage.orbit.camera);
  const verdict = createStore(/** @type {Verdict} */ ({ report: null, problems: [] }));
  const loader = createLoader({ bench, stage, verdict, playSound: speaker.play, goHome });

  /** @type {(Entry & { summary: string })[]} */
  const examples = host.examples.map(({ id, title, summary, url }) => ({
    kind: 'example',
    name: id,
    title,
    summary,
    from: url,
  }));
  /** @type {Entry[]} */
  const files = host.files.map(({ name, url }) => ({ kind: 'file', name, title: name, from: url }));
  loader.set({ entries: [...files, ...examples] });
  for (const { id, url } of host.sounds)
    speaker.useRecording(
      id,
      download(url).then((response) => response.arrayBuffer()),
    );

  const intake = createIntake((received) => receive(received, loader, speaker));
  const openGallery = createGallery(examples, {
    choose: loader.open,
    build: async ({ from }) => createSubject(await buildRig(await readSource(from)), () => {}),
  });
  const finder = createFaultFinder(bench, stage);
  const parts = createPartsPanel(bench);
  const timeline = createTimelinePanel(bench);
  const transport = createTransportBar(bench);
  const contract = createContractPanel(verdict, finder);

  function flagFindings() {
    const { report } = verdict.state;
    const findings = report && report !== 'pending' ? report.findings : [];
    const here = findings.filter(({ clip, time }) => clip === bench.state.clip?.name && time !== null);
    timeline.flag(here.map(({ time, severity }) => ({ time: time ?? 0, tone: severity })));
  }
  verdict.watch(['report'], flagFindings);
  bench.watch(['clip'], flagFindings);

  const showKeys = () => keys.showModal();
  const keys = bindShortcuts([
    ...transport.shortcuts,
    ...parts.shortcuts,
    {
      keys: 'Esc',
      does: 'Clear the finding or selection',
      on: { Escape: () => (finder.state.shown ? finder.clear() : bench.set({ selected: null })) },
    },
    ...addToolbar(stage, frame),
    { keys: 'O', does: 'Open files', on: { o: intake.pick } },
    { keys: '?', does: 'This list', on: { '?': showKeys } },
  ]);

  const showContract = () => shell.showPane(contract.title);
  stage.element.append(loadingNote(loader));
  const shell = createShell({
    bar: [
      fileMenu(loader),
      verdictBadge(verdict, showContract),
      ...(host.live ? [liveNote(loader)] : []),
      el('span.spacer'),
      textButton('gallery', 'Examples', openGallery),
      textButton('paste', 'Paste', intake.askForText),
      textButton('open', 'Open', intake.pick),
      iconButton('keys', 'Keys', showKeys, '?'),
    ],
    stage: stage.element,
    transport: transport.element,
    left: [parts],
    dock: [timeline],
    right: [contract, createInspectorPanel(bench, stage)],
  });
  page.prepend(shell.element);
  showContract();
  verdict.watch(['problems'], ({ problems }) => problems.length > 0 && showContract());
  loader.watch(['onStage', 'loading'], ({ onStage, loading }) => {
    document.title = onStage ? `${onStage.title} · riglab` : 'riglab';
    stage.element.setAttribute('aria-busy', String(loading));
  });
  followAddress(loader, bench, toast);
}
