// Brisance in PixiJS 8.
import { Matrix, RenderContainer } from 'pixi.js';
import type { Application, DestroyOptions, Sprite, Texture, Ticker, WebGLRenderer } from 'pixi.js';
import { BrisanceError } from './index.js';
import type { Assets, Frame, Image, Renderer, Ship, World } from './index.js';
import { SpriteWorld } from './sprites.js';
import type { ExplodeOptions, ExplosionsOptions, Likeness, Script } from './sprites.js';

export type { ExplodeOptions, ExplosionsOptions, Script };

const QUARTER_TURN = 2; // in PixiJS's groupD8

/** A texture as a picture for `loadHull` or `setPicture`. */
export function pictureOf({ source, frame, trim, orig, rotate }: Texture): Frame {
  if (!source.resource) throw new BrisanceError('this texture is only on the GPU: use renderer.extract.canvas(texture)');
  if (rotate && rotate !== QUARTER_TURN) throw new BrisanceError('a texture may only be stored a quarter turn clockwise');
  const pixels = (units: number): number => Math.round(units * source.resolution);
  const [w, h] = rotate ? [frame.height, frame.width] : [frame.width, frame.height];
  const margin = (trim as typeof trim | undefined) ?? { x: 0, y: 0 };
  return {
    image: source.resource as Image,
    frame: { x: pixels(frame.x), y: pixels(frame.y), w: pixels(w), h: pixels(h) },
    rotated: rotate === QUARTER_TURN,
    spriteSourceSize: { x: pixels(margin.x), y: pixels(margin.y) },
    sourceSize: { w: pixels(orig.width), h: pixels(orig.height) },
  };
}

/** A world that is drawn at its place among the containers, in their units, and that follows the application's ticker. */
export class Explosions extends RenderContainer {
  readonly assets: Assets;
  readonly world: World;
  readonly renderer: Renderer;
  /** Multiplies the ticker's time. With 0, advance the world yourself. */
  timeScale = 1;
  readonly #sprites: SpriteWorld;
  readonly #ticker: Ticker;

  static async create(app: Application, options: ExplosionsOptions = {}): Promise<Explosions> {
    return new Explosions(await SpriteWorld.create((app.renderer as WebGLRenderer).gl, options), app.ticker);
  }

  private constructor(sprites: SpriteWorld, ticker: Ticker) {
    super({ label: 'Explosions' });
    [this.assets, this.world, this.renderer] = [sprites.world.assets, sprites.world, sprites.renderer];
    this.#sprites = sprites;
    this.#ticker = ticker.add(this.#advance);
  }

  /** Fetches and prepares its death, so that `explode` need not wait. */
  async preload(sprite: Sprite, script: Script = {}): Promise<void> {
    return this.#sprites.preload(this.#likeness(sprite), script);
  }

  /** Hides the sprite, and puts a dying ship in its place. The sprite may be destroyed at once. */
  async explode(sprite: Sprite, options: ExplodeOptions = {}): Promise<Ship> {
    return this.#sprites.explode(this.#likeness(sprite), options, () => {
      if (!sprite.destroyed) sprite.visible = false;
    });
  }

  override render(renderer: WebGLRenderer): void {
    const { projectionMatrix, worldTransformMatrix, offset } = renderer.globalUniforms.globalUniformData;
    const toTarget = worldTransformMatrix.clone().append(this.groupTransform).translate(-offset.x, -offset.y);
    this.#sprites.draw(projectionMatrix.clone().append(toTarget));
  }

  override destroy(options?: DestroyOptions): void {
    this.#ticker.remove(this.#advance);
    this.assets.destroy();
    super.destroy(options);
  }

  readonly #advance = ({ deltaMS }: Ticker): void => {
    if (this.timeScale) this.world.advance(deltaMS * this.timeScale);
  };

  #likeness(sprite: Sprite): Likeness {
    const { texture, anchor, tint } = sprite;
    const { width, height } = texture.orig;
    const middle = new Matrix().translate((0.5 - anchor.x) * width, (0.5 - anchor.y) * height);
    const matrix = this.getGlobalTransform(new Matrix(), false).invert().append(sprite.getGlobalTransform(new Matrix(), false));
    return { texture, picture: pictureOf(texture), width, height, matrix: matrix.append(middle), tint };
  }
}
