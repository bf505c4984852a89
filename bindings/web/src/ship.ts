import type { Hull } from './assets.js';
import type { Body } from './body.js';
import * as c from './generated/c.js';
import { ANY_SEED } from './generated/types.js';
import type { Hit, PartDef, Pose, Ray, ShipState, Vec2 } from './generated/types.js';
import { withDefaults } from './marshal.js';
import type { Given, Tint } from './marshal.js';
import { Handle } from './resource.js';

export type RayOptions = Partial<Pick<Ray, 'pierce' | 'ignored' | 'ignoredTags' | 'ignoresHulks'>>;
export type RayHit = Pick<Ray, 'point' | 'normal' | 'fraction' | 'ship' | 'body' | 'tag'>;
export type PartOptions = Given<Omit<PartDef, 'hull' | 'pose' | 'ship'>>;

/** With `from`, it is one frame of a beam that has swept from there. */
export type HitOptions = Pick<Hit, 'point' | 'radius'> & Partial<Pick<Hit, 'direction' | 'strength' | 'from'>>;

export function castRay(from: Vec2, to: Vec2, options: RayOptions, cast: (ray: Ray) => boolean): RayHit | undefined {
  const ray = withDefaults(c.makeRay(from, to), options) as Ray;
  return cast(ray) ? ray : undefined;
}

export function hitOf(options: HitOptions): Given<Hit> {
  const { point, radius, from, direction = { x: 0, y: 0 } } = options;
  return withDefaults(from ? c.makeBurn(from, point, radius) : c.makeHit(point, direction, radius), options);
}

/** A ship, or a part that is mounted on one. */
export class Ship extends Handle {
  readonly kind = 'Ship';

  get state(): ShipState {
    return c.shipGetState(this.world, this);
  }

  getPose(): Pose {
    return c.shipGetPose(this.world, this);
  }

  /** Says where it is now; until the next move it coasts. For a part, this is its place on its ship. */
  move(pose: Partial<Pose>): boolean {
    return c.shipMove(this.world, this, pose);
  }

  /** A move that leaves no trail. */
  teleport(pose: Partial<Pose>): boolean {
    return c.shipTeleport(this.world, this, pose);
  }

  setMirrored(mirrored: boolean): boolean {
    return c.shipSetMirrored(this.world, this, mirrored);
  }

  setTint(tint: Tint): boolean {
    return c.shipSetTint(this.world, this, tint);
  }

  /** Gives it another picture and death, such as a frame of its banking. */
  setHull(hull: Hull): boolean {
    return c.shipSetHull(this.world, this, hull);
  }

  /** From a point of the world to the same place on the ship. */
  toLocal(point: Vec2): Vec2 {
    return c.shipToLocal(this.world, this, point);
  }

  toWorld(place: Vec2): Vec2 {
    return c.shipToWorld(this.world, this, place);
  }

  /** Takes it away, but not its wreckage. */
  remove(): boolean {
    return c.shipRemove(this.world, this);
  }

  // ---- Damage

  /** Starts its hull's script. False if that has started already. */
  explode(seed = ANY_SEED): boolean {
    return c.shipExplode(this.world, this, seed);
  }

  /** As `explode`, but the first blast is at `shot`, and the tears spread from there. */
  kill(shot: Vec2, seed = ANY_SEED): boolean {
    return c.shipKill(this.world, this, shot, seed);
  }

  /** Scorches, holes or chips it. False if the hit touches nothing. */
  hit(hit: HitOptions): boolean {
    return c.shipHit(this.world, this, hitOf(hit));
  }

  /** Shows the painted damage of its hull's [targets] that is nearest. False when none is left. */
  damage(point: Vec2): boolean {
    return c.shipDamage(this.world, this, point);
  }

  repair(): boolean {
    return c.shipRepair(this.world, this);
  }

  /** Against this ship and its parts alone. */
  castRay(from: Vec2, to: Vec2, options: RayOptions = {}): RayHit | undefined {
    return castRay(from, to, options, ray => c.shipCastRay(this.world, this, ray));
  }

  // ---- Messages. Encoding changes nothing: the sender plays the message too.

  encodeHit(hit: HitOptions): Uint8Array | undefined {
    return c.hitEncode(this.world, this, hitOf(hit));
  }

  playHit(message: Uint8Array): boolean {
    return c.hitPlay(this.world, this, message);
  }

  encodeKill(shot?: Vec2, seed = ANY_SEED): Uint8Array | undefined {
    return c.killEncode(this.world, this, shot, seed);
  }

  playKill(message: Uint8Array): boolean {
    return c.killPlay(this.world, this, message);
  }

  // ---- Parts

  /** Mounts a turret or a module at a place on this ship. With no options, it has this ship's tag. */
  addPart(hull: Hull, pose: Partial<Pose> = {}, options?: PartOptions): Ship {
    if (!options) return c.partAdd(this.world, this, hull, pose);
    return c.partCreate(this.world, withDefaults(c.defaultPartDef(hull), { ...options, pose, ship: this }));
  }

  /** The ship that this part is mounted on. */
  get carrier(): Ship | undefined {
    const ship = c.partGetShip(this.world, this);
    return ship.state === 'gone' ? undefined : ship;
  }

  /** Shoots this part off in one piece. */
  breakOff(velocity: Vec2 = { x: 0, y: 0 }, seed = ANY_SEED): Body {
    return c.partBreakOff(this.world, this, velocity, seed);
  }
}
