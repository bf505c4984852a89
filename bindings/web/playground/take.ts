// One death: the visitor's shots and the detonation, as a list that can be played to any moment.
import type { Effect, Hull, HullInfo, Ship, Vec2, World } from 'brisance';

const LEAD_MS = 600;
const AFTERMATH_MS = 3600;
const HITS_TO_KILL = 5;

export const SHOT = '[beam]\nlife = 40\nrise = 0\nfade = 160\nwidth = 5\ncolor = 40b8ff\nhalo = 0.5\nalpha = 0, 1\n';

export interface Cast {
  hull: Hull;
  angle: number;
  seed: number;
  shot: Effect;
  impact: Effect;
}

export class Take {
  readonly info: HullInfo;
  /** When each line of the script fires, from the detonation. */
  readonly marks: number[];
  timeMs = 0;
  /** Infinity while the ship is being shot at. */
  detonationMs = LEAD_MS;
  hitsLeft = HITS_TO_KILL;
  #shots: { timeMs: number; point: Vec2 }[] = [];
  #played = 0;
  #ship: Ship;

  /** It keeps the shots and the moment of an earlier take. */
  constructor(readonly world: World, readonly cast: Cast, earlier?: Take) {
    this.info = cast.hull.getInfo();
    this.#rewind().explode(cast.seed);
    world.advance(this.info.durationMs);
    this.marks = [...new Set(world.getEvents().filter(event => event.kind === 'script').map(event => event.timeMs))];
    this.#ship = this.#rewind();
    if (!earlier) return;
    [this.#shots, this.detonationMs] = [earlier.#shots, earlier.detonationMs];
    this.seek(Math.min(earlier.timeMs, this.endMs));
  }

  get isUnderFire(): boolean {
    return this.detonationMs === Infinity;
  }

  get startMs(): number {
    return Math.max(0, this.detonationMs - LEAD_MS);
  }

  get endMs(): number {
    return this.detonationMs + Math.round(Math.min(this.info.durationMs, Math.max(0, ...this.marks) + AFTERMATH_MS));
  }

  seek(timeMs: number): void {
    if (timeMs < this.timeMs) this.#ship = this.#rewind();
    for (let shot; (shot = this.#shots[this.#played]) && shot.timeMs <= timeMs; this.#played++) {
      this.#advanceTo(shot.timeMs);
      this.#play(shot.point);
    }
    if (this.#ship.state === 'alive' && this.detonationMs <= timeMs) {
      this.#advanceTo(this.detonationMs);
      const last = this.#shots.at(-1);
      if (last && !this.hitsLeft) this.#ship.kill(last.point, this.cast.seed);
      else this.#ship.explode(this.cast.seed);
    }
    this.#advanceTo(timeMs);
  }

  /** A ship that is already doomed makes way for a whole one. With no point, the shot finds one on the hull. */
  shoot(point?: Vec2): void {
    if (!this.isUnderFire) {
      [this.#shots, this.detonationMs] = [[], Infinity];
      this.#ship = this.#rewind();
    }
    this.#shots.push({ timeMs: this.timeMs, point: point ?? this.#anyPoint() });
    this.seek(this.timeMs);
    if (!this.hitsLeft) this.detonate();
  }

  /** Now, unless its moment is set already. */
  detonate(): void {
    if (this.isUnderFire) this.detonationMs = Math.ceil(this.timeMs);
  }

  #rewind(): Ship {
    this.world.reset();
    [this.timeMs, this.#played, this.hitsLeft] = [0, 0, HITS_TO_KILL];
    return this.world.addShip(this.cast.hull, { angle: this.cast.angle });
  }

  #advanceTo(timeMs: number): void {
    this.world.advance(Math.max(0, timeMs - this.world.timeMs));
    this.timeMs = timeMs;
  }

  #play(point: Vec2): void {
    const { effectScale: scale } = this.info;
    const [seed, gun] = [this.#played, { x: -500 * scale, y: 600 * scale }];
    const direction = { x: point.x - gun.x, y: point.y - gun.y };
    this.world.play(this.cast.shot, gun, { scale, seed }).setEnd(point);
    if (!this.#ship.hit({ point, direction, radius: 13 * scale, strength: 3 })) return;
    this.world.play(this.cast.impact, { ...point, angle: Math.atan2(-direction.y, -direction.x) }, { scale: 2 * scale, seed });
    this.hitsLeft--;
  }

  #anyPoint(): Vec2 {
    const { x: width, y: height } = this.info.size;
    for (let i = this.#shots.length + 1, tries = 0; tries < 100; i += HITS_TO_KILL, tries++) {
      const [y, pierce] = [(i * 0.618 % 1 - 0.5) * 0.8 * height, (i * 0.414 % 1) * width / 3]; // scattered evenly
      const hit = this.#ship.castRay(this.#ship.toWorld({ x: -width, y }), this.#ship.toWorld({ x: width, y }), { pierce });
      if (hit) return hit.point;
    }
    return { x: 0, y: 0 };
  }
}
