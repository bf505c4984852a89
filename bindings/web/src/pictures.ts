// Turns what a page has for a picture into the engine's pixels.
import { BrisanceError } from './engine.js';
import type { Pixels, Rect } from './generated/types.js';

const LONGEST_SIDE = 8192;

/** Rows of RGBA, top row first, with straight alpha. An ImageData is one, and Node needs nothing else. */
export interface RawImage {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

export type Image = RawImage | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

/** A part of an atlas, with the fields that TexturePacker's JSON gives it. */
export interface Frame {
  image: Image;
  /** Its size is as shown, even if it is stored turned. */
  frame: { x: number; y: number; w: number; h: number };
  /** It is stored a quarter turn clockwise. */
  rotated?: boolean;
  /** Where it lies in the whole sprite, if clear margins were trimmed off. */
  spriteSourceSize?: { x: number; y: number };
  sourceSize?: { w: number; h: number };
}

export type Picture = Image | Frame;

const asFrame = (picture: Picture): Partial<Frame> & { image: Image } => ('frame' in picture ? picture : { image: picture });

function sizeOf(image: Image): [number, number] {
  return 'naturalWidth' in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
}

function checkSize(width: number, height: number): void {
  if (!(width >= 1 && height >= 1)) throw new BrisanceError('a picture has no pixels: has it loaded?');
  if (width > LONGEST_SIDE || height > LONGEST_SIDE)
    throw new BrisanceError(`a picture is larger than the limit of ${String(LONGEST_SIDE)} pixels a side`);
}

/** Pixels that hold this area, and its corner among them. */
function readArea(image: Image, { x, y, width, height }: Rect): [RawImage, number, number] {
  if ('data' in image) {
    if (image.data.length !== 4 * image.width * image.height) throw new BrisanceError('a picture needs 4 bytes a pixel');
    return [image, x, y];
  }
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new BrisanceError('there is no memory to read a picture');
  context.drawImage(image, -x, -y, ...sizeOf(image));
  return [context.getImageData(0, 0, width, height), 0, 0];
}

async function decoded(image: Image): Promise<void> {
  if (!('decode' in image)) return;
  await image.decode().catch(() => {
    throw new BrisanceError([{ severity: 'error', file: image.src.slice(0, 200), line: 0, text: 'cannot be read as a picture' }]);
  });
}

/** Upright and untrimmed. It waits for an image that is still loading. */
export async function pixelsOf(picture: Picture): Promise<Omit<Pixels, 'region'>> {
  const { image, frame, rotated, spriteSourceSize: margin = { x: 0, y: 0 }, sourceSize } = asFrame(picture);
  await decoded(image);
  const [fullWidth, fullHeight] = sizeOf(image);
  const { x, y, w, h } = frame ?? { x: 0, y: 0, w: fullWidth, h: fullHeight };
  const { w: width, h: height } = sourceSize ?? { w, h };
  checkSize(width, height);
  const area = { x, y, width: rotated ? h : w, height: rotated ? w : h };
  const fits = x + area.width <= fullWidth && y + area.height <= fullHeight && margin.x + w <= width && margin.y + h <= height;
  if (!fits || ![x, y, w - 1, h - 1, margin.x, margin.y, width, height].every(each => Number.isInteger(each) && each >= 0))
    throw new BrisanceError('a frame must be whole pixels inside its picture');

  const [source, left, top] = readArea(image, area);
  const rgba = new Uint8Array(4 * width * height);
  for (let row = 0; row < h; row++) {
    for (let column = 0; column < w; column++) {
      const from = 4 * (rotated ? (top + column) * source.width + left + h - 1 - row : (top + row) * source.width + left + column);
      const to = 4 * ((margin.y + row) * width + margin.x + column);
      for (let channel = 0; channel < 4; channel++) rgba[to + channel] = source.data[from + channel] ?? 0;
    }
  }
  return { rgba, width, height };
}
