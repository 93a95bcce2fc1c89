// The rig view: wires the shared stage, bench and panels to rig files and their audit.
import { createBench } from '../../bench/bench.js';
import { createSpeaker } from '../../bench/speaker.js';
import { putOnStage } from '../../bench/staging.js';
import { createContractPanel } from '../../panels/contract/contract-panel.js';
import { createFaultFinder } from '../../panels/contract/fault-finder.js';
import { createInspectorPanel } from '../../panels/inspector/inspector-panel.js';
import { createPartsPanel } from '../../panels/parts/parts-panel.js';
import { createTimelinePanel } from '../../panels/timeline/timeline-panel.js';
import { createTransportBar } from '../../panels/timeline/transport-bar.js';
import { createStage } from '../../stage/stage.js';
import { addToolbar } from '../../stage/toolbar.js';
import { createShell } from '../../ui/shell.js';
import { createStore } from '../../ui/store.js';
import { createLoader } from './loader.js';

/** @import { Verdict } from '../../panels/contract/contract-panel.js' */

/** @param {import('../../stage/painter.js').Painter} painter */
export function createRigView(painter) {
  const stage = createStage(painter);
  const bench = createBench();
  const { frame, goHome } = putOnStage(bench, stage);
  const speaker = createSpeaker(bench, stage.orbit.camera);
  const verdict = createStore(/** @type {Verdict} */ ({ report: null, problems: [] }));
  const loader = createLoader({ bench, stage, verdict, playSound: speaker.play, goHome });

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

  /** @type {import('../../ui/shortcuts.js').Shortcut[]} */
  const shortcuts = [
    ...transport.shortcuts,
    ...parts.shortcuts,
    {
      keys: 'Esc',
      does: 'Clear the finding or selection',
      on: { Escape: () => (finder.state.shown ? finder.clear() : bench.set({ selected: null })) },
    },
    ...addToolbar(stage, frame),
  ];

  const shell = createShell({
    stage: stage.element,
    transport: transport.element,
    left: [parts],
    dock: [timeline],
    right: [contract, createInspectorPanel(bench, stage)],
  });
  const showContract = () => shell.showPane(contract.title);
  showContract();
  verdict.watch(['problems'], ({ problems }) => problems.length > 0 && showContract());
  return { element: shell.element, stage, shortcuts, bench, loader, speaker, verdict, showContract };
}
