// Which way to point. A heading is an angle with 0 along +x. These give the same bits on every platform.
import * as c from './generated/c.js';
import type { Circle, Vec2 } from './generated/types.js';

export { headingAlong, launch, turnTowards } from './generated/c.js';

/** The circle whose surface, not whose centre, is nearest and within `range`. */
export function nearestSurface<T extends Circle>(position: Vec2, surfaces: readonly T[], range: number): T | undefined {
  return surfaces[c.nearestSurface(position, surfaces, surfaces.length, range)];
}

/** Turns `up`, the heading from feet to head, to stand on the nearest surface. */
export function standOn(position: Vec2, up: number, surfaces: readonly Circle[], range: number, maxTurn: number): number {
  return c.standOn(position, up, surfaces, surfaces.length, range, maxTurn);
}
