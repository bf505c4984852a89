import type { Effect } from './assets.js';
import * as c from './generated/c.js';
import { ANY_SEED } from './generated/types.js';
import type { BodyInfo, Pose, Vec2 } from './generated/types.js';
import { Handle } from './resource.js';
import { hitOf } from './ship.js';
import type { HitOptions } from './ship.js';

/** A shard, a hulk piece, a piece of debris or an escape pod. */
export class Body extends Handle {
  readonly kind = 'Body';

  /** Undefined once it has gone. */
  getInfo(): BodyInfo | undefined {
    const info = {} as BodyInfo;
    return c.bodyGetInfo(this.world, this, info) ? info : undefined;
  }

  /** Convex, about its position and before its rotation. */
  getOutline(): Vec2[] {
    return c.bodyGetOutline(this.world, this);
  }

  /** Hands it to the game's physics: it stays where it is put until it is released. */
  drive(pose: Partial<Pose>): boolean {
    return c.bodyDrive(this.world, this, pose);
  }

  release(): boolean {
    return c.bodyRelease(this.world, this);
  }

  push(impulse: Vec2): boolean {
    return c.bodyPush(this.world, this, impulse);
  }

  /** Scorches and holes a hulk piece. */
  hit(hit: HitOptions): boolean {
    return c.bodyHit(this.world, this, hitOf(hit));
  }

  /** Breaks a hulk piece into shards; any other body just goes. The effect plays there, scaled to it. */
  explode(effect?: Effect, seed = ANY_SEED): boolean {
    return c.bodyExplode(this.world, this, effect, seed);
  }

  fade(durationMs: number): boolean {
    return c.bodyFade(this.world, this, durationMs);
  }
}
