import type { Assets, Effect, Hull } from './assets.js';
import { Body } from './body.js';
import * as c from './generated/c.js';
import { ANY_SEED } from './generated/types.js';
import type * as t from './generated/types.js';
import { Instance } from './instance.js';
import { withDefaults } from './marshal.js';
import type { Given } from './marshal.js';
import { Resource } from './resource.js';
import type { Handle, HandleKind } from './resource.js';
import { castRay, Ship } from './ship.js';
import type { RayHit, RayOptions } from './ship.js';

export type WorldOptions = Partial<t.WorldDef & t.WorldLimits>;
export type ShipOptions = Given<Omit<t.ShipDef, 'hull' | 'pose'>>;
export type InstanceOptions = Given<Omit<t.InstanceDef, 'effect' | 'pose'>>;

/** By default, every kind, everywhere. */
export interface BodyFilter {
  area?: t.Box;
  kinds?: readonly t.BodyKind[];
}

const ALL_BODIES = ['shard', 'hulk', 'debris', 'pod'] as const;

/** Ships, playing effects, wreckage and blasts, as a function of time. It needs no WebGL. */
export class World extends Resource {
  readonly kind = 'World';
  readonly #handles = new Map<string, WeakRef<Handle>>();
  readonly #forgotten = new FinalizationRegistry<string>(key => {
    if (!this.#handles.get(key)?.deref()) this.#handles.delete(key);
  });

  constructor(readonly assets: Assets, options?: WorldOptions) {
    super();
    const def = options && withDefaults({ ...c.defaultWorldDef(), ...c.defaultWorldLimits() }, options);
    this.adopt(def ? c.worldCreateWith(assets, def, def) : c.worldCreate(assets, undefined));
    assets.owned.add(this);
  }

  destroy(): void {
    if (this.assets.owned.delete(this)) c.worldDestroy(this);
    this.adopt(0);
  }

  /** @internal */
  handle(kind: HandleKind, index: number, generation: number): Handle {
    const key = `${kind} ${String(index)} ${String(generation)}`;
    let handle = this.#handles.get(key)?.deref();
    if (!handle) {
      handle = new { Ship, Instance, Body }[kind](this, index, generation);
      this.#handles.set(key, new WeakRef(handle));
      this.#forgotten.register(handle, key);
    }
    return handle;
  }

  // ---- Time

  get timeMs(): number {
    return c.worldTime(this);
  }

  /** To the nearest microsecond. A frame goes: advance, read the events, move things and start explosions, draw. */
  advance(elapsedMs: number): void {
    c.worldAdvance(this, elapsedMs);
  }

  /** Fractions of a microsecond carry over to the next call. */
  advanceSeconds(elapsed: number): void {
    c.worldAdvanceSeconds(this, elapsed);
  }

  /** Empties the world and puts the clock back. To seek, reset and advance once. */
  reset(): void {
    c.worldReset(this);
  }

  /** What happened in the last step, and in the calls before it. */
  getEvents(): t.Event[] {
    return c.worldGetEvents(this).items;
  }

  getStats(): t.WorldStats {
    return c.worldGetStats(this);
  }

  /** It visits each particle, so it is for tools and tests. */
  countParticles(): number {
    return c.worldCountParticles(this);
  }

  // ---- Ships and effects

  addShip(hull: Hull, pose: Partial<t.Pose> = {}, options?: ShipOptions): Ship {
    if (!options) return c.shipAdd(this, hull, pose);
    return c.shipCreate(this, withDefaults(c.defaultShipDef(hull), { ...options, pose }));
  }

  /** With `options.ship` it rides on that, and the pose is its place there. */
  play(effect: Effect, pose: Partial<t.Pose> = {}, options?: InstanceOptions): Instance {
    if (!options) return c.effectPlay(this, effect, pose);
    return c.instanceCreate(this, withDefaults(c.defaultInstanceDef(effect), { ...options, pose }));
  }

  /** A death at this moment, with a new seed: for `playDeath`, and for `encodeDeath`. */
  makeDeath(hull: Hull, pose: Partial<t.Pose> = {}): t.Death {
    return c.makeDeath(this, hull, pose);
  }

  /** Adds the ship and explodes it. A death in the past catches up at once. */
  playDeath(death: t.Death): Ship {
    return c.deathPlay(this, death);
  }

  /** The nearest ship or hulk piece on the way. */
  castRay(from: t.Vec2, to: t.Vec2, options: RayOptions = {}): RayHit | undefined {
    return castRay(from, to, options, ray => c.worldCastRay(this, ray));
  }

  // ---- Blasts

  /** Sets off a bare blast: it pushes and bends, but has no fire. */
  blast(position: t.Vec2, force: number, options: Partial<Omit<t.BlastDef, 'position' | 'force'>> = {}): void {
    c.worldBlast(this, withDefaults(c.defaultBlastDef(position, force), options));
  }

  getBlasts(): t.BlastInfo[] {
    return c.worldGetBlasts(this);
  }

  /** What one of the game's own bodies remembers of the blasts. Keep it with the body. */
  makeProbe(position: t.Vec2, seed = ANY_SEED): t.Probe {
    return c.makeProbe(this, position, seed);
  }

  /** Call after each advance. Sums the fronts that crossed the body on its way to `position`, each once. */
  probeImpulse(probe: t.Probe, position: t.Vec2): t.Vec2 {
    return c.probeImpulse(this, probe, position);
  }

  /** How many blasts probes have missed since the reset, because more than `maxBlasts` came in one step. */
  countUnfeltBlasts(): number {
    return Number(c.worldCountUnfeltBlasts(this));
  }

  // ---- Wreckage and scenery

  /** Oldest first. */
  findBodies({ area, kinds = ALL_BODIES }: BodyFilter = {}): Body[] {
    return c.worldFindBodies(this, area, kinds);
  }

  /** Returns how many. */
  fadeBodies(durationMs: number, { area, kinds = ALL_BODIES, minAgeMs = 0 }: BodyFilter & { minAgeMs?: number } = {}): number {
    return c.worldFadeBodies(this, area, kinds, minAgeMs, durationMs);
  }

  /** Pods land on these. When they move, set them again in the same order. */
  setSurfaces(surfaces: readonly t.Circle[]): void {
    c.worldSetSurfaces(this, surfaces, surfaces.length);
  }

  setWalls(walls: readonly (readonly [t.Vec2, t.Vec2])[]): void {
    c.worldSetWalls(this, walls.flatMap(([from, to]) => [from, to]), walls.length);
  }

  /** Bodies of these kinds bounce off surfaces and walls, keeping a share of their speed from 0 to 1. */
  setSolid(kinds: readonly t.BodyKind[], bounciness: number): void {
    c.worldSetSolid(this, kinds, bounciness);
  }

  // ---- Saving

  /** The same bytes on every platform. */
  save(): Uint8Array {
    return c.worldSave(this);
  }

  /** Its hulls and effects must be loaded under the same names. Bytes that are refused change nothing. */
  restore(saved: Uint8Array): void {
    c.worldRestore(this, saved);
  }

  /** For rollback: many times faster than a save. Slots count from 0, up to the option `maxSnapshots`. */
  takeSnapshot(slot: number): void {
    c.worldTakeSnapshot(this, slot);
  }

  rollBack(slot: number): void {
    c.worldRollBack(this, slot);
  }

  /** 16 hex digits, equal on every platform for worlds that have had the same calls at the same times. */
  hash(): string {
    return c.worldHash(this).toString(16).padStart(16, '0');
  }
}

/** The same bytes on every platform, for `assets.decodeDeath`. */
export function encodeDeath(death: t.Death): Uint8Array {
  return c.deathEncode(death) as Uint8Array;
}
