// The canvas: a sky, and a take in front of it.
import { Renderer } from 'brisance';
import type { Assets, Vec2 } from 'brisance';
import type { Take } from './take.js';

const MOST_PIXELS = 2e6;

function paintSky(width: number, height: number, ratio: number): OffscreenCanvas {
  const sky = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const side = Math.max(width, height);
  sky.fillStyle = '#06080e';
  sky.fillRect(0, 0, width, height);
  for (const [x, y, color] of [[0.15, 0.95, '#1b2a55'], [0.95, 0.1, '#2a1838']] as const) {
    const glow = sky.createRadialGradient(x * width, y * height, 0, x * width, y * height, 0.65 * side);
    glow.addColorStop(0, `${color}90`);
    glow.addColorStop(1, `${color}00`);
    sky.fillStyle = glow;
    sky.fillRect(0, 0, width, height);
  }
  let state = 7;
  const random = (): number => (state = (state * 48271) % 2147483647) / 2147483647;
  for (let star = 0; star < side / ratio / 2; star++) {
    const [x, y, light] = [random() * side, random() * side, random() ** 4];
    sky.fillStyle = `rgb(205 220 255 / ${0.22 + 0.7 * light})`;
    sky.beginPath();
    sky.arc(x, y, (0.5 + light) * 0.75 * ratio, 0, 2 * Math.PI);
    sky.fill();
  }
  return sky.canvas;
}

export class View {
  readonly renderer: Renderer;
  #sky?: { texture: WebGLTexture; framebuffer: WebGLFramebuffer };

  constructor(assets: Assets, readonly gl: WebGL2RenderingContext, readonly canvas: HTMLCanvasElement) {
    this.renderer = new Renderer(assets, gl);
    canvas.addEventListener('webglcontextlost', () => (this.#sky = undefined));
  }

  /** To the size that the page gives the canvas, in even numbers, as video needs. */
  fit(): void {
    const { gl, canvas } = this;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (canvas.clientWidth * canvas.clientHeight)));
    const even = (length: number): number => 2 * Math.max(1, Math.round(length * ratio / 2));
    const [width, height] = [even(canvas.clientWidth), even(canvas.clientHeight)];
    if (this.#sky && width === canvas.width && height === canvas.height) return;
    Object.assign(canvas, { width, height });
    if (gl.isContextLost()) return;
    this.#sky ??= { texture: gl.createTexture(), framebuffer: gl.createFramebuffer() };
    gl.bindTexture(gl.TEXTURE_2D, this.#sky.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB8, gl.RGB, gl.UNSIGNED_BYTE, paintSky(width, height, ratio));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#sky.framebuffer);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#sky.texture, 0);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }

  draw(take: Take): void {
    const { gl, canvas: { width, height } } = this;
    gl.clear(gl.COLOR_BUFFER_BIT); // or Chromium would clear it later, sky and all
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#sky?.framebuffer ?? null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    this.renderer.render(take.world, { zoom: this.#zoom(take) });
  }

  pointOf({ offsetX, offsetY }: MouseEvent, take: Take): Vec2 {
    const { width, clientWidth, clientHeight } = this.canvas;
    const units = width / clientWidth / this.#zoom(take);
    return { x: (offsetX - clientWidth / 2) * units, y: (offsetY - clientHeight / 2) * units };
  }

  #zoom({ info: { size, effectScale } }: Take): number {
    const { width, height } = this.canvas, ship = 1.2 * Math.max(size.x, size.y);
    return Math.min(width / Math.max(ship, 570 * effectScale), height / Math.max(ship, 480 * effectScale));
  }
}
