// Keeps a Rapier world in step with a list of colliders.

/** @import { Collider } from './types.js' */

/** @type {(a: Record<string, number>, b: Record<string, number>) => boolean} */
const isSame = (a, b) => Object.keys(a).every((key) => Math.abs(a[key] - b[key]) < 1e-9);

/**
 * Call `sync(behaviors.colliders())` before each `world.step()`. Each body's `userData` is `{ id, uuid }`.
 * @param {any} RAPIER the initialised module, of any Rapier 3D package
 * @param {any} world a `RAPIER.World`
 * @returns {{ sync(colliders: Collider[]): void, dispose(): void }}
 */
export function createRapierColliders(RAPIER, world) {
  if (!RAPIER?.RigidBodyDesc || !world?.createRigidBody)
    throw new TypeError('createRapierColliders needs the Rapier module and a RAPIER.World');
  /** @type {Map<string, { body: any, last: Collider }>} */
  let made = new Map();

  /** @param {Collider} collider */
  function create({ id, uuid, kind, position, rotation, halfExtents: { x, y, z } }) {
    const description = kind === 'fixed' ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.kinematicPositionBased();
    description.setTranslation(position.x, position.y, position.z).setRotation(rotation).setUserData({ id, uuid });
    const body = world.createRigidBody(description);
    world.createCollider(RAPIER.ColliderDesc.cuboid(x, y, z), body);
    return body;
  }

  /** @type {(body: any, last: Collider, collider: Collider) => void} */
  function move(body, last, { kind, position, rotation, halfExtents }) {
    if (!isSame(last.halfExtents, halfExtents)) body.collider(0).setHalfExtents(halfExtents);
    if (isSame(last.position, position) && isSame(last.rotation, rotation)) return;
    if (kind === 'fixed') {
      body.setTranslation(position, true);
      body.setRotation(rotation, true);
    } else {
      // So that Rapier knows its speed, and a closing leaf pushes what is in its way.
      body.setNextKinematicTranslation(position);
      body.setNextKinematicRotation(rotation);
    }
  }

  /** @param {Collider[]} colliders */
  function sync(colliders) {
    const stale = made;
    made = new Map();
    for (const collider of colliders) {
      const known = stale.get(collider.id);
      const kept = known?.last.kind === collider.kind ? known : undefined;
      if (kept) {
        stale.delete(collider.id);
        move(kept.body, kept.last, collider);
      }
      made.set(collider.id, { body: kept?.body ?? create(collider), last: collider });
    }
    for (const { body } of stale.values()) world.removeRigidBody(body);
  }

  return { sync, dispose: () => sync([]) };
}
