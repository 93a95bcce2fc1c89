// The machines view: a catalogue of machines that run, and explain themselves.
import { createStage } from '../../stage/stage.js';
import { addToolbar } from '../../stage/toolbar.js';
import { readAddress } from '../../ui/address.js';
import { el } from '../../ui/dom.js';
import { createShell } from '../../ui/shell.js';
import { createAboutPanel } from './about-panel.js';
import { createCatalogue } from './catalogue.js';
import { EXHIBITS } from './exhibits.js';
import { createPartList, createPartSheet } from './part-panels.js';
import { goTo, placeOf } from './place.js';
import { createPlots } from './plots.js';
import { createShowing } from './showing.js';
import { putMachineOnStage } from './staging.js';
import { createTourCard } from './tour-card.js';
import { createTransport } from './transport.js';
import { segments } from './widgets.js';

/**
 * @param {import('../views.js').Lab} lab
 * @returns {import('../views.js').View}
 */
export function createView({ painter, placeChanged }) {
  const stage = createStage(painter);
  stage.set({ grid: false });
  const showing = createShowing(EXHIBITS.find(({ id }) => id === readAddress().machine) ?? EXHIBITS[0]);
  const { state } = showing;
  const { frame, useCamera } = putMachineOnStage(showing, stage);

  const cameras = segments('Cameras', useCamera);
  cameras.element.classList.add('floating', 'machine-cameras');
  stage.element.append(cameras.element);
  showing.watch(['player'], ({ machine }) => {
    cameras.offer(machine.cameras ?? []);
    cameras.element.hidden = !machine.cameras?.length;
  });
  showing.watch(['player', 'camera'], ({ camera }) => cameras.mark(camera));
  function nextCamera() {
    const ids = state.machine.cameras?.map(({ id }) => id) ?? [];
    useCamera(ids[(ids.indexOf(state.camera ?? '') + 1) % ids.length]);
  }

  const [catalogue, sheet] = [createCatalogue(showing), createPartSheet(showing)];
  const [transport, tour] = [createTransport(showing), createTourCard(showing, stage)];
  const shell = createShell({
    stage: stage.element,
    transport: el('div', {}, tour.element, transport.element),
    left: [catalogue, createPartList(showing)],
    dock: [createPlots(showing, stage)],
    right: [createAboutPanel(showing), sheet],
  });
  shell.element.classList.add('machines');
  showing.watch(['selected'], ({ selected }) => selected && shell.showPane(sheet.title));

  showing.watch(['player', 'stop', 'selected', 'hidden', 'opacity', 'camera'], placeChanged);
  showing.watchValue(
    (now) => JSON.stringify([now.playing || now.phase, now.status, now.rpm, now.timeScale, now.options]),
    placeChanged,
  );

  function search() {
    shell.showPane(catalogue.title);
    catalogue.focus();
  }
  const back = () => (state.selected ? showing.set({ selected: null }) : state.tour.stop());
  return {
    element: shell.element,
    stage,
    shortcuts: [
      ...transport.shortcuts,
      ...tour.shortcuts,
      ...sheet.shortcuts,
      { keys: 'C', does: 'Next camera', on: { c: nextCamera } },
      { keys: '/', does: 'Search the machines', on: { '/': search } },
      { keys: 'Esc', does: 'Clear the selection, or end the tour', on: { Escape: back } },
      ...addToolbar(stage, frame, ['boxes', 'seeThrough', 'effects']),
    ],
    place: () => placeOf(showing),
    goTo: (address) => goTo(showing, address, useCamera),
  };
}
