import { Canvas } from '@react-three/fiber';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { useGuidedTour, useMachineAnimation, useMachineValue } from 'riglab/react.js';
import { Model } from './model.jsx';
import { press } from './press.js';

function Readout({ player }) {
  const text = useMachineValue(player, ({ step, phase }) => `${step.title}, ${Math.floor(360 * phase)}°`);
  return <output aria-live="off">{text}</output>;
}

function App() {
  const animation = useMachineAnimation(press, { autoplay: true });
  const { player, controls } = animation;
  const playing = useMachineValue(player, (now) => now.playing);
  const rpm = useMachineValue(player, (now) => now.rpm) ?? press.rpm.default;
  const tour = useGuidedTour(player);
  const touring = tour.snapshot.status !== 'idle';

  return (
    <>
      <Canvas camera={{ position: [1.5, 1.8, 7], fov: 30 }}>
        <hemisphereLight intensity={1.6} />
        <directionalLight position={[-2, 4, 5]} intensity={2} />
        <Model animation={animation} />
      </Canvas>
      <p aria-live="polite">{tour.snapshot.caption}</p>
      <nav>
        <button type="button" onClick={playing ? controls.pause : controls.play}>
          {playing ? 'Pause' : 'Play'}
        </button>
        <button type="button" onClick={controls.nextStep}>
          Step
        </button>
        <button type="button" onClick={touring ? tour.controls.next : tour.controls.start}>
          {touring ? 'Next' : 'Tour'}
        </button>
        <label>
          RPM{' '}
          <input
            type="range"
            min={press.rpm.min}
            max={press.rpm.max}
            value={rpm}
            onChange={(event) => controls.setRpm(event.target.valueAsNumber)}
          />
        </label>
        <Readout player={player} />
      </nav>
    </>
  );
}

createRoot(document.querySelector('main')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
