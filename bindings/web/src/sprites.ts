// What the adapters share: it turns a framework's sprites into ships, and its transforms into cameras.
import { Assets, Renderer, World } from './index.js';
import type { AssetsOptions, Hull, HullOptions, Picture, Pose, RenderOptions, Ship, Tint, Vec2, WorldOptions } from './index.js';

/** x' = a x + c y + tx, and y' = b x + d y + ty. */
export type Matrix = Record<'a' | 'b' | 'c' | 'd' | 'tx' | 'ty', number>;

export interface ExplosionsOptions extends AssetsOptions {
  world?: WorldOptions;
  render?: RenderOptions;
}

/** The script of a sprite's death, which is "generic" by default. */
export type Script = Pick<HullOptions, 'path' | 'text' | 'name' | 'nose'>;

export interface ExplodeOptions extends Script, Partial<Pick<Pose, 'vx' | 'vy' | 'spin'>> {
  seed?: number;
  /** Where the first blast is. */
  shot?: Vec2;
}

/** A sprite as it stands. */
export interface Likeness {
  /** Sprites with the same texture share hulls. */
  texture: object;
  picture: Picture;
  width: number;
  height: number;
  /** From the sprite's own units, about its middle, to the world. */
  matrix: Matrix;
  tint: Tint;
}

export class SpriteWorld {
  readonly #hulls = new WeakMap<object, Map<string, Hull | Promise<Hull>>>();

  private constructor(readonly world: World, readonly renderer: Renderer) {}

  static async create(gl: unknown, options: ExplosionsOptions): Promise<SpriteWorld> {
    const assets = await Assets.create(options);
    try {
      return new SpriteWorld(new World(assets, options.world), new Renderer(assets, gl as WebGL2RenderingContext, options.render));
    } catch (error) {
      assets.destroy();
      throw error;
    }
  }

  async preload(sprite: Likeness, script: Script): Promise<void> {
    await this.#hullOf(sprite, script);
    this.renderer.preload();
  }

  /** With its hull loaded it does not wait, so that no frame shows neither the sprite nor the ship. */
  async explode(sprite: Likeness, { seed, shot, vx, vy, spin, ...script }: ExplodeOptions, hide: () => void): Promise<Ship> {
    const { a, b, c, d, tx: x, ty: y } = sprite.matrix;
    const found = this.#hullOf(sprite, script);
    const hull = found instanceof Promise ? await found : found;
    const looks = { scale: Math.hypot(c, d) / octave(sprite.matrix), mirrored: a * d < b * c, tint: sprite.tint };
    const ship = this.world.addShip(hull, { x, y, angle: Math.atan2(-c, d), vx, vy, spin }, looks);
    if (shot) ship.kill(shot, seed);
    else ship.explode(seed);
    hide();
    return ship;
  }

  /** `toClip` leads from the world to the clip space of the viewport that is set. */
  draw({ a, b, c, d, tx, ty }: Matrix): void {
    const { gl } = this.renderer;
    const [x = 0, y = 0, width = 0, height = 0] = (gl.getParameter(gl.VIEWPORT) as Int32Array | null) ?? [];
    const area = a * d - b * c;
    if (!(area * width * height)) return;
    this.renderer.render(this.world, {
      viewport: { x, y, width, height },
      center: { x: (c * ty - d * tx) / area, y: (b * tx - a * ty) / area },
      zoom: Math.sqrt(Math.abs(area) * width * height) / 2,
      angle: Math.atan2(-b / area, d / area),
      flipY: area > 0,
    });
  }

  #hullOf({ texture, picture, width, height, matrix }: Likeness, script: Script): Hull | Promise<Hull> {
    const stretch = Number((Math.hypot(matrix.a, matrix.b) / Math.hypot(matrix.c, matrix.d)).toPrecision(3));
    const options = { ...script, size: { x: width * stretch * octave(matrix), y: height * octave(matrix) } };
    const key = JSON.stringify(options);
    const hulls = this.#hulls.get(texture) ?? new Map<string, Hull | Promise<Hull>>();
    const found = hulls.get(key);
    if (found) return found;
    const coming = this.world.assets.loadHull({ ...options, sprite: picture });
    this.#hulls.set(texture, hulls.set(key, coming));
    coming.then(hull => hulls.set(key, hull), () => hulls.delete(key));
    return coming;
  }
}

/** A death's pace follows the size of its hull, so a sprite gets a hull for each power of two of its scale. */
const octave = ({ c, d }: Matrix): number => 2 ** Math.round(Math.log2(Math.hypot(c, d)));
