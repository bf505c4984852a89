import type { Assets } from './assets.js';
import { BrisanceError, wasm } from './engine.js';
import * as c from './generated/c.js';
import type { Camera, RenderSettings, RenderStats } from './generated/types.js';
import { call, withDefaults } from './marshal.js';
import type { Given } from './marshal.js';
import { Resource } from './resource.js';
import { enter, SCENE_TEXTURE } from './webgl.js';
import type { World } from './world.js';

export type RenderOptions = Partial<Omit<RenderSettings, 'sceneTexture' | 'compute'>> & {
  /** For refraction, a texture that shows what the viewport does. With none, the target is copied. */
  sceneTexture?: WebGLTexture | null;
  /** The most sprites, glares, lights and runs of particles in a frame, past which effects thin out. 0 is 262,144. */
  recordBudget?: number;
  /** Likewise for how many times they may cover the viewport. 0 is 256. */
  overdrawBudget?: number;
  /** False saves asking for the context's state, for a game that sets all of its own before it draws. */
  keepsState?: boolean;
};

type Settings = Given<RenderSettings> & Required<Pick<RenderOptions, 'recordBudget' | 'overdrawBudget' | 'keepsState'>>;

/** By default it fills the canvas and looks at the origin, with one pixel to a unit. */
export type CameraOptions = Partial<Camera>;

/**
 * Draws a world into the framebuffer that is bound, and leaves the context's state as it found it. While the context is
 * lost it draws nothing, and afterwards it carries on.
 */
export class Renderer extends Resource {
  readonly kind = 'Renderer';
  #objects: (object | null)[] = [];
  #settings: Settings = { ...c.defaultRenderSettings(), recordBudget: 0, overdrawBudget: 0, keepsState: true };
  #sceneTexture: WebGLTexture | null = null;

  /** `gl` may be just what `getContext('webgl2')` returned. */
  constructor(assets: Assets, gl: WebGL2RenderingContext | null, options?: RenderOptions);
  constructor(readonly assets: Assets, readonly gl: WebGL2RenderingContext, options: RenderOptions = {}) {
    super();
    if (!(gl as object | null) || !('texStorage2D' in gl)) throw new BrisanceError('a renderer needs a WebGL 2 context');
    assets.owned.add(this);
    gl.canvas.addEventListener('webglcontextlost', this.#onLoss);
    try {
      this.configure(options);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  destroy(): void {
    this.assets.owned.delete(this);
    this.gl.canvas.removeEventListener('webglcontextlost', this.#onLoss);
    if (this.isLive) enter(this.gl, this.#objects, null, () => { c.rendererDestroy(this); });
    this.adopt(0);
  }

  /** Changes these settings, and keeps the others. */
  configure({ sceneTexture = this.#sceneTexture, ...options }: RenderOptions): void {
    const settings = withDefaults({ ...this.#settings }, { ...options, sceneTexture: sceneTexture ? SCENE_TEXTURE : 0 }) as Settings;
    try {
      this.#run(() => { this.#apply(settings); });
      [this.#settings, this.#sceneTexture] = [settings, sceneTexture];
    } catch (error) {
      if (this.isLive) this.#apply(this.#settings);
      throw error;
    }
  }

  /** Uploads new assets, compiles their shaders and sizes the buffers, so that no frame has to. */
  preload(camera: CameraOptions = {}): void {
    this.#run(() => c.rendererPreload(this, this.#camera(camera)));
  }

  /** Prepares, then draws the wreckage, the ships and the effects. */
  render(world: World, camera: CameraOptions = {}): void {
    this.#run(() => c.render(this, world, this.#camera(camera)));
  }

  /** Takes what the camera sees, for a game that draws its own things between the calls below. */
  prepare(world: World, camera: CameraOptions = {}): void {
    this.#run(() => c.renderPrepare(this, world, this.#camera(camera)));
  }

  drawWreckage(): void {
    this.#run(() => { c.drawWreckage(this); });
  }

  drawShips(): void {
    this.#run(() => { c.drawShips(this); });
  }

  drawEffects(): void {
    this.#run(() => { c.drawEffects(this); });
  }

  /** Draws the effects of these layers, both included, which the other calls then leave out. */
  drawLayers(first: number, last: number): void {
    this.#run(() => { c.drawLayers(this, first, last); });
  }

  /** Since the last prepare. Undefined while the context is lost. */
  getStats(): RenderStats | undefined {
    return this.#run(() => c.rendererGetStats(this));
  }

  #camera(options: CameraOptions): Given<Camera> {
    return withDefaults(c.defaultCamera(this.gl.drawingBufferWidth, this.gl.drawingBufferHeight), options);
  }

  readonly #onLoss = (event: Event): void => {
    event.preventDefault(); // or the browser would never restore it
    if (this.isLive) c.rendererAbandon(this);
    this.adopt(0);
    this.#sceneTexture = null;
    this.#settings.sceneTexture = 0;
  };

  #start(): void {
    if (!this.gl.getExtension('EXT_color_buffer_float')) this.gl.getExtension('EXT_color_buffer_half_float');
    call(() => this.adopt(Number(wasm.web_create_renderer(this.assets.pointer))));
    this.#apply(this.#settings);
  }

  #apply(settings: Settings): void {
    c.rendererConfigure(this, settings);
    c.rendererSetBudget(this, settings.recordBudget, settings.overdrawBudget);
    c.rendererSetKeepsState(this, settings.keepsState);
  }

  #run<T>(calls: () => T): T | undefined {
    if (!this.assets.owned.has(this)) throw new BrisanceError('this Renderer has been destroyed');
    if (this.gl.isContextLost()) return undefined;
    if (!this.isLive) this.#objects = [null];
    try {
      return enter(this.gl, this.#objects, this.#sceneTexture, () => {
        if (!this.isLive) this.#start();
        return calls();
      });
    } catch (error) {
      if (this.gl.isContextLost()) return undefined; // it went in the middle
      throw error;
    }
  }
}
