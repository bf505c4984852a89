// Brisance in Phaser 4.
import * as Phaser from 'phaser';
import { BrisanceError } from './index.js';
import type { Assets, Frame, Image, Renderer, Ship, World } from './index.js';
import { SpriteWorld } from './sprites.js';
import type { ExplodeOptions, ExplosionsOptions, Likeness, Script } from './sprites.js';

export type { ExplodeOptions, ExplosionsOptions, Script };

type Sprite = Phaser.GameObjects.Sprite | Phaser.GameObjects.Image;
type Transform = Phaser.GameObjects.Components.TransformMatrix;

/** Spread it into the game's config: by itself Phaser asks for WebGL 1. */
export function webgl2(canvas = document.createElement('canvas'), attributes?: WebGLContextAttributes): Phaser.Types.Core.GameConfig {
  const context = canvas.getContext('webgl2', { alpha: false, stencil: true, ...attributes });
  if (!context) throw new BrisanceError('this browser has no WebGL 2');
  return { type: Phaser.WEBGL, canvas, context: context as never };
}

/** A texture's frame as a picture for `loadHull` or `setPicture`. */
export function pictureOf(frame: Phaser.Textures.Frame): Frame {
  const { source, cutX, cutY, cutWidth, cutHeight, rotated, x, y, realWidth, realHeight } = frame;
  if (source.isRenderTexture || source.isGLTexture) throw new BrisanceError('this texture is only on the GPU: use its snapshot');
  return {
    image: source.image as Image,
    frame: { x: cutX, y: cutY, w: cutWidth, h: cutHeight },
    rotated,
    spriteSourceSize: { x, y },
    sourceSize: { w: realWidth, h: realHeight },
  };
}

/** A world that is drawn at its depth in the scene, by each camera, and that pauses with the scene. */
export class Explosions extends Phaser.GameObjects.Extern {
  readonly assets: Assets;
  readonly world: World;
  readonly renderer: Renderer;
  /** Multiplies the scene's time. With 0, advance the world yourself. */
  timeScale = 1;
  readonly #sprites: SpriteWorld;

  /** Adds it to the scene, which destroys it at its end. */
  static async create(scene: Phaser.Scene, options: ExplosionsOptions = {}): Promise<Explosions> {
    const { gl } = scene.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
    return scene.add.existing(new Explosions(scene, await SpriteWorld.create(gl, options)));
  }

  private constructor(scene: Phaser.Scene, sprites: SpriteWorld) {
    super(scene);
    [this.assets, this.world, this.renderer] = [sprites.world.assets, sprites.world, sprites.renderer];
    this.#sprites = sprites;
    this.once(Phaser.GameObjects.Events.DESTROY, () => { this.assets.destroy(); });
  }

  /** Fetches and prepares its death, so that `explode` need not wait. */
  async preload(sprite: Sprite, script: Script = {}): Promise<void> {
    return this.#sprites.preload(this.#likeness(sprite), script);
  }

  /** Hides the sprite, and puts a dying ship in its place. The sprite may be destroyed at once. */
  async explode(sprite: Sprite, options: ExplodeOptions = {}): Promise<Ship> {
    return this.#sprites.explode(this.#likeness(sprite), options, () => sprite.setVisible(false));
  }

  override preUpdate(_time: number, deltaMs: number): void {
    if (this.timeScale) this.world.advance(deltaMs * this.timeScale);
  }

  override render(_renderer: unknown, target: Phaser.Renderer.WebGL.DrawingContext, { a, b, c, d, tx, ty }: Transform): void {
    const [across, down] = [2 / target.width, -2 / target.height];
    target.beginDraw();
    this.#sprites.draw({ a: a * across, b: b * down, c: c * across, d: d * down, tx: tx * across - 1, ty: ty * down + 1 });
  }

  #likeness(sprite: Sprite): Likeness {
    const { frame, width, height, displayOriginX, displayOriginY, flipX, flipY, tintTopLeft: tint } = sprite;
    const [across, down] = [flipX ? -1 : 1, flipY ? -1 : 1];
    const [x, y] = frame.customPivot ? [across, down] : [1, 1]; // it flips about such a pivot, and otherwise in place
    const inScene = sprite.getWorldTransformMatrix().translate(x * (width / 2 - displayOriginX), y * (height / 2 - displayOriginY));
    const matrix = this.getWorldTransformMatrix().invert();
    matrix.multiply(inScene.scale(across, down));
    return { texture: frame, picture: pictureOf(frame), width, height, matrix, tint };
  }
}
