// Runs in Chromium, on React's development build and under StrictMode. Each case returns what it saw.
import { createRoot, extend } from '@react-three/fiber';
import { act, createElement as h, StrictMode, useMemo } from 'react';
import * as THREE from 'three';
import { cycleOf, manualDriver } from '../../../js/machine.js';
import { Part, Parts, useGuidedTour, useMachineAnimation, useMachineValue, useRig } from '../../../js/react.js';
import { lift, smallRig } from './small-rig.js';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;
extend({ Group: THREE.Group });

async function mount(element) {
  const root = createRoot(document.createElement('canvas'));
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  await root.configure({ gl, frameloop: 'never', size: { width: 9, height: 9, top: 0, left: 0 } });
  const render = (next) => act(async () => root.render(h(StrictMode, null, next)));
  await render(element);
  return render;
}

function fan() {
  const count = { setups: 0, teardowns: 0 };
  const machine = {
    id: 'fan',
    rpm: { min: 10, default: 60, max: 600 },
    parts: [{ id: 'rotor' }],
    steps: [
      { id: 'first', phase: 0 },
      { id: 'second', phase: 0.5 },
    ],
    tour: { steps: [{ caption: 'One', duration: 1, rpm: 30 }, { caption: 'Two' }] },
    setup: () => count.setups++,
    teardown: () => count.teardowns++,
    update({ part, angle }) {
      part('rotor').rotation.z = angle;
    },
  };
  return { machine, count, driver: manualDriver() };
}

async function frames(driver, count) {
  for (let frame = 0; frame < count; frame++) await act(async () => driver.tick(1 / 64));
}

window.cases = {
  async renders() {
    const { machine, driver } = fan();
    const renders = { blind: 0, reading: 0, step: 0, tour: 0 };
    const seen = {};
    const parts = { rotor: new THREE.Group() };
    function Step({ player }) {
      renders.step++;
      seen.step = useMachineValue(player, (now) => now.step.id);
    }
    function Guide({ player }) {
      renders.tour++;
      seen.tour = useGuidedTour(player);
    }
    function Blind() {
      renders.blind++;
      const animation = useMachineAnimation(machine, { parts, driver, autoplay: true });
      const { player } = animation;
      return h(Parts, { of: animation }, h(Step, { player }), h(Guide, { player }));
    }
    function Reading() {
      renders.reading++;
      seen.phase = useMachineAnimation(machine, { parts, driver, autoplay: true }).snapshot.phase;
    }
    await mount(h('group', null, h(Blind), h(Reading)));
    for (const name in renders) renders[name] = 0;
    await frames(driver, 48);
    const playing = { renders: { ...renders }, step: seen.step, phase: seen.phase };
    await act(async () => seen.tour.controls.start());
    const captions = [seen.tour.snapshot.caption];
    await frames(driver, 64);
    return { ...playing, captions: [...captions, seen.tour.snapshot.caption] };
  },

  async lifetime() {
    const { machine, count, driver } = fan();
    let animation;
    function Fan({ rpm, version }) {
      animation = useMachineAnimation(machine, { driver, rpm });
      return h(Parts, { of: animation }, h(Part, { id: 'rotor', key: version }));
    }
    const render = await mount(h(Fan, { rpm: 60, version: 1 }));
    const { player, controls } = animation;
    const first = player.part('rotor');
    controls.seek(0.5);
    await render(h(Fan, { rpm: 90, version: 2 }));
    const result = {
      alive: count.setups - count.teardowns,
      kept: animation.player === player && animation.controls === controls,
      rpm: player.snapshot().rpm,
      remounted: [player.part('rotor') !== first, player.part('rotor').isGroup, player.part('rotor').rotation.z],
    };
    await render(null);
    return { ...result, left: count.setups - count.teardowns };
  },

  /** As under a `<Canvas>`, the parts are in another root, which renders after the hook's. */
  async switching() {
    const first = fan().machine;
    const second = { id: 'bell', rpm: first.rpm, parts: [{ id: 'clapper' }], update() {} };
    let [animation, guided] = [null, null];
    function App({ machine }) {
      animation = useMachineAnimation(machine);
      guided = useGuidedTour(animation.player);
    }
    const [outside, inside] = [await mount(null), await mount(null)];
    const seen = [];
    for (const machine of [first, second]) {
      await outside(h(App, { machine }));
      await inside(h(Parts, { of: animation }, h(Part, { id: machine.parts[0].id })));
      seen.push([animation.player.machine.id, guided.tour !== null]);
    }
    await outside(null);
    return seen;
  },

  async cycledRig() {
    const driver = manualDriver();
    const clocks = [];
    let rig;
    const factory = () => smallRig([lift('rise', 0, 1, 0, 2)], { fx: (frame) => clocks.push(frame.clock) }).rig;
    function Rig() {
      const made = useRig(factory, { THREE, driver });
      const cycle = useMemo(() => made && cycleOf(made, 'deploy'), [made]);
      useMachineAnimation(cycle, { driver, autoplay: true });
      rig = made;
    }
    await mount(h(Rig));
    await frames(driver, 32);
    return { clock: clocks.at(-1), time: rig.time() };
  },

  async missingPart() {
    const { machine } = fan();
    const Fan = () => h(Parts, { of: useMachineAnimation(machine) }, h(Part, { id: 'roter' }));
    return mount(h(Fan)).then(() => 'mounted', String);
  },

  async rig() {
    const driver = manualDriver();
    const made = [];
    const factory = () => {
      const { rig } = smallRig([lift('rise', 0, 1, 0, 2)]);
      made.push(rig);
      return rig;
    };
    let [rig, renders] = [null, 0];
    function Rig() {
      renders++;
      rig = useRig(factory, { THREE, driver });
      return rig && h('primitive', { object: rig.root });
    }
    const render = await mount(h(Rig));
    const alive = () => made.filter((each) => each.partEnabled('mast')).length;
    renders = 0;
    rig.play('deploy');
    await frames(driver, 32);
    const result = {
      renders,
      height: rig.parts[1].object.position.y,
      inScene: rig.root.parent.isScene,
      alive: alive(),
    };
    await render(null);
    return { ...result, left: alive() };
  },
};
