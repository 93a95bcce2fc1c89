// The playground: a room of things that work, shared with whoever else has it open.
import { createItemSounds } from '../../../js/behavior.js';
import { isRoomName } from '../../../js/internal/behavior/transports.js';
import { createStage } from '../../stage/stage.js';
import { createShell } from '../../ui/shell.js';
import { toast } from '../../ui/toast.js';
import { welcomeGuests } from './guest.js';
import { createHall } from './hall.js';
import { createItemsPanel } from './items-panel.js';
import { createRoomBar } from './room-bar.js';
import { createSpecPanel } from './spec-panel.js';
import { putPlaygroundOnStage } from './staging.js';
import { createPlayground, DEFAULT_ROOM } from './state.js';
import { startVisit } from './visit.js';

/**
 * @param {import('../views.js').Lab} lab
 * @returns {import('../views.js').View}
 */
export function createView({ painter, rig, host, placeChanged }) {
  const stage = createStage(painter);
  const hall = createHall();
  const playground = createPlayground(hall);
  const { state } = playground;

  const sounds = createItemSounds();
  sounds.setListener(stage.orbit.camera);
  // Browsers allow sound only after a gesture.
  for (const gesture of ['pointerup', 'keydown'])
    addEventListener(gesture, () => stage.state.shown && sounds.resume(), { capture: true });
  /** @param {import('../../../js/behavior.js').ItemCue} cue louder, since the camera stands well outside the room */
  const playSound = (cue) => stage.state.shown && !state.muted && sounds.play({ ...cue, gain: 1.8 });

  function enter() {
    if (stage.state.shown && !state.visit) {
      const [{ things, room }, report] = [state, playground.set];
      playground.set({ visit: startVisit({ hall, things, room, hasRelay: host.live, playSound, report }) });
    }
    state.visit?.setPresent(stage.state.shown);
  }
  playground.watch(['room'], ({ visit }) => {
    playground.set({ visit: null, peers: [], connected: false });
    visit?.end();
    enter();
  });
  stage.watch(['shown'], enter);
  addEventListener('pagehide', () => state.visit?.setPresent(false));
  addEventListener('pageshow', enter);
  playground.watch(['room', 'mode'], placeChanged);

  const stageKeys = putPlaygroundOnStage(playground, stage);
  const [items, bar] = [createItemsPanel(playground), createRoomBar(playground, host.live)];
  stage.everyFrame(items.refresh);
  const shell = createShell({
    stage: stage.element,
    transport: bar.element,
    right: [items, createSpecPanel(playground)],
  });
  return {
    element: shell.element,
    stage,
    shortcuts: [...bar.shortcuts, ...stageKeys],
    showFile: welcomeGuests(playground, rig),
    place: () => ({ room: state.room, mode: state.mode === 'edit' ? 'edit' : null }),
    goTo({ room = DEFAULT_ROOM, mode }) {
      if (!isRoomName(room)) toast("A room's name has 1 to 64 characters");
      playground.set({ room: isRoomName(room) ? room : DEFAULT_ROOM, mode: mode === 'edit' ? 'edit' : 'interact' });
    },
  };
}
