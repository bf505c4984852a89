import * as c from './generated/c.js';
import type { Pose, Vec2 } from './generated/types.js';
import type { Tint } from './marshal.js';
import { Handle } from './resource.js';

/** An effect that is playing. */
export class Instance extends Handle {
  readonly kind = 'Instance';

  get isPlaying(): boolean {
    return c.instanceIsPlaying(this.world, this);
  }

  /** Its particles live out their lives. */
  stop(): boolean {
    return c.instanceStop(this.world, this);
  }

  /** Its particles vanish. */
  kill(): boolean {
    return c.instanceKill(this.world, this);
  }

  /** Its debris, pods and blasts go too. */
  erase(): boolean {
    return c.instanceErase(this.world, this);
  }

  /** If it rides on a ship, the pose is its new place there. */
  move(pose: Partial<Pose>): boolean {
    return c.instanceMove(this.world, this, pose);
  }

  teleport(pose: Partial<Pose>): boolean {
    return c.instanceTeleport(this.world, this, pose);
  }

  /** Puts the far end of its beams and lightning at a point of the world. */
  setEnd(point: Vec2): boolean {
    return c.instanceSetEnd(this.world, this, point);
  }

  setRate(rate: number): boolean {
    return c.instanceSetRate(this.world, this, rate);
  }

  setInput(name: string, value: number): boolean {
    return c.instanceSetInput(this.world, this, name, value);
  }

  /** Draws all of it on one layer, such as BENEATH_SHIPS. */
  setLayer(layer: number): boolean {
    return c.instanceSetLayer(this.world, this, layer);
  }

  setScale(scale: number): boolean {
    return c.instanceSetScale(this.world, this, scale);
  }

  setTint(tint: Tint): boolean {
    return c.instanceSetTint(this.world, this, tint);
  }
}
