// The fleet view: the loaded rig as an army. The army exists only while the view is shown.
import { MathUtils } from 'three';
import { createStage } from '../../stage/stage.js';
import { addToolbar } from '../../stage/toolbar.js';
import { el } from '../../ui/dom.js';
import { createShell } from '../../ui/shell.js';
import { createField } from './field.js';
import { createFleetPanel } from './fleet-panel.js';
import { createNearestCues } from './nearest-cues.js';
import { createOrdersBar } from './orders-bar.js';
import { putFieldOnStage } from './staging.js';
import { createUnitPanel } from './unit-panel.js';

/** From where a whole field is in view, sounds at their true level would barely be heard. */
const BOOST = { fromDistance: 30, most: 3 };
const NOT_A_RIG = 'A fleet is made from a rig file, and this is a glTF item. The Rig view plays it.';

/**
 * @param {import('../views.js').Lab} lab
 * @returns {import('../views.js').View}
 */
export function createFleetView({ painter, rig: { loader, bench, speaker }, placeChanged }) {
  const stage = createStage(painter);
  const { camera, target } = stage.orbit;
  const cues = createNearestCues(camera.position, (cue) => {
    const boost = MathUtils.clamp(camera.position.distanceTo(target) / BOOST.fromDistance, 1, BOOST.most);
    if (!field.state.muted) speaker.playTo({ ...cue, gain: cue.gain * boost }, camera, cue.position);
  });
  const field = createField(cues.offer);
  const { frame } = putFieldOnStage(field, stage);
  const [orders, figures, unit] = [createOrdersBar(field), createFleetPanel(field), createUnitPanel(field, frame)];

  function fieldTheRig() {
    const [{ factory }, { subject }] = [loader.state, bench.state];
    if (!stage.state.shown || !factory || !subject) {
      field.set({ model: null });
      return field.set({ problem: stage.state.shown && subject ? NOT_A_RIG : '' });
    }
    field.set({ model: { factory, clips: subject.clips.map(({ name }) => name), outline: subject.home } });
  }
  stage.watch(['shown'], fieldTheRig);
  loader.watch(['factory', 'onStage'], fieldTheRig);

  stage.everyFrame((dt) => {
    const { army, paused } = field.state;
    const busy = army?.isBusy();
    const runs = busy ? !paused : stage.state.effects;
    figures.refresh(dt, runs ? field.advance(dt) : 0);
    if (busy && runs) stage.redraw();
    cues.advance(dt);
    orders.refresh();
    unit.refresh();
  });

  const problem = stage.element.appendChild(el('p.fleet-problem.floating', { role: 'alert' }));
  field.watch(['problem'], (state) => {
    problem.hidden = !state.problem;
    problem.textContent = state.problem;
  });

  const shell = createShell({ stage: stage.element, transport: orders.element, right: [figures, unit] });
  field.watch(['selected'], ({ selected }) => selected && shell.showPane(unit.title));
  const shortcuts = [
    ...orders.shortcuts,
    ...figures.shortcuts,
    ...unit.shortcuts,
    ...addToolbar(stage, frame, ['boxes']),
  ];
  field.watch(['count'], placeChanged);
  return {
    element: shell.element,
    stage,
    shortcuts,
    place: () => ({ count: String(field.state.count) }),
    goTo: ({ count }) => field.setCount(Number.parseFloat(count ?? '')),
  };
}
