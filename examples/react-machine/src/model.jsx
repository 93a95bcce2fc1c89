import { Part, Parts, useMachineValue } from 'riglab/react.js';
import { LINKAGE } from './press.js';

function Block({ size, color, lit, ...placement }) {
  return (
    <mesh {...placement}>
      <boxGeometry args={size} />
      <meshStandardMaterial color={lit ? '#ffb020' : color} />
    </mesh>
  );
}

function Disc({ radius, depth, color, lit, ...placement }) {
  return (
    <mesh rotation-x={Math.PI / 2} {...placement}>
      <cylinderGeometry args={[radius, radius, depth, 48]} />
      <meshStandardMaterial color={lit ? '#ffb020' : color} />
    </mesh>
  );
}

/** Renders when the highlights change. The player moves the parts without React. */
export function Model({ animation }) {
  const highlighted = useMachineValue(animation.player, (now) => now.highlighted) ?? [];
  return (
    <group position-x={-1}>
      <Parts of={animation}>
        <Part id="wheel">
          <Disc radius={0.8} depth={0.2} position-z={-0.25} color="#2f6fb0" lit={highlighted.includes('wheel')} />
          <Disc radius={0.07} depth={0.36} position-x={LINKAGE.crank} color="#d7a343" />
        </Part>
        <Part id="rod">
          <Block size={[LINKAGE.rod + 0.24, 0.2, 0.1]} position-x={LINKAGE.rod / 2} color="#b4bcc6" />
        </Part>
        <Part id="ram">
          <Block size={[0.8, 0.5, 0.3]} position={[0.2, 0, -0.22]} color="#c9744a" lit={highlighted.includes('ram')} />
          <Disc radius={0.07} depth={0.36} color="#d7a343" />
        </Part>
      </Parts>
      <Block size={[2.1, 0.65, 0.6]} position={[1.95, -0.575, -0.22]} color="#2b6455" />
      <Block size={[0.2, 0.7, 0.6]} position={[2.9, 0.1, -0.22]} color="#2b6455" />
      <Block size={[0.4, 1.1, 0.2]} position={[0, -0.35, -0.46]} color="#2b6455" />
      <Block size={[4.2, 0.12, 1.3]} position={[1.05, -0.96, -0.2]} color="#4a3324" />
    </group>
  );
}
