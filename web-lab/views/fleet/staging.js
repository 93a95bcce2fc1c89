// Ties a field to a stage: the model, framing, picking, and rings under the hovered and selected units.
import { Box3, MathUtils, Mesh, MeshBasicMaterial, RingGeometry, Vector3 } from 'three';
import { cornersOf } from '../../stage/framing.js';
import { watchPointer } from '../../stage/picking.js';
import { thousands } from '../../ui/format.js';

/** @import { Stage } from '../../stage/stage.js' */
/** @import { Army, Member } from './army.js' */
/** @import { Field } from './field.js' */
/**
 * @typedef {import('three').Intersection & { unit?: Member['unit'], part?: { name: string } | null }} UnitHit
 */

/** The opening view is low and close, so that units can be made out and the rest run off into the haze. */
const HOME = {
  direction: new Vector3(0.3, 0.4, 0.87).normalize(),
  share: 0.4,
  leastUnits: 25,
  mostUnits: 200,
  margin: 1,
};

/** @type {(member: Member) => string} */
export const nameOf = ({ number }) => `Unit ${thousands(number)}`;

/** @type {(army: Army, members: Member[]) => Vector3[]} */
function pointsOf({ outline }, members) {
  const corners = cornersOf(new Box3().setFromPoints(outline));
  return members.flatMap(({ place }) => corners.map((corner) => corner.clone().add(place)));
}

/** @type {(field: Field, stage: Stage, which: 'hovered' | 'selected', color: number) => void} */
function addRing(field, stage, which, color) {
  const ring = new Mesh(
    new RingGeometry(1.08, 1.18, 64).rotateX(-Math.PI / 2).translate(0, 0.02, 0),
    new MeshBasicMaterial({ color, toneMapped: false, depthWrite: false }),
  );
  ring.renderOrder = stage.overlay.children.length;
  stage.overlay.add(ring);
  stage.watch(['shown'], ({ shown }) => shown || ring.geometry.dispose());
  field.watch([which], ({ army, [which]: member }) => {
    ring.visible = member !== null;
    if (army && member) {
      ring.position.copy(member.place);
      ring.scale.setScalar(army.footprint);
    }
    stage.redraw();
  });
}

/** @type {(field: Field, stage: Stage) => { frame: () => void }} */
export function putFieldOnStage(field, stage) {
  const { state } = field;
  field.watch(['army'], ({ army }) => {
    if (army) {
      stage.fit({ box: new Box3().setFromPoints(pointsOf(army, army.members)), unitRadius: army.footprint });
      const middle = army.members.slice(
        0,
        MathUtils.clamp(HOME.share * army.members.length, HOME.leastUnits, HOME.mostUnits),
      );
      stage.orbit.frame(pointsOf(army, middle), { ...HOME, atOnce: true });
    }
    stage.setModel(army?.root ?? null);
  });
  addRing(field, stage, 'hovered', 0xd9edff);
  addRing(field, stage, 'selected', 0xffb547);

  /** @param {UnitHit | null} hit */
  const memberOf = (hit) => state.army?.memberOf(hit?.unit) ?? null;
  watchPointer(stage, {
    onClick: (hit) => field.set({ selected: memberOf(hit) }),
    onHover(/** @type {UnitHit | null} */ hit) {
      const hovered = memberOf(hit);
      field.set({ hovered });
      return hovered ? [nameOf(hovered), hit?.part?.name].filter(Boolean).join(' · ') : undefined;
    },
  });

  return {
    frame() {
      const { army, selected } = state;
      if (army)
        stage.orbit.frame(pointsOf(army, selected ? [selected] : army.members), { margin: selected ? 2 : 1.05 });
    },
  };
}
