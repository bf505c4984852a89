// The files of the ship that is shown: a stock one's, or those made from the visitor's picture.
import { stockFile } from 'brisance';
import fire from './styles/fire.ini?raw';
import organic from './styles/organic.ini?raw';
import reactor from './styles/reactor.ini?raw';

const STYLES = { fire, reactor, organic };
export type Style = keyof typeof STYLES;

const MOST_MEGABYTES = 32;
const MOST_PIXELS = 1024; // along the longer side; a larger picture is scaled down
const PIXEL_ART = 96; // up to this size it is enlarged with hard edges
const LENGTH = 300; // in world units, which is the size that the styles are paced for

export interface ShipFiles {
  title: string;
  /** Its own, since the engine tells pictures apart by their paths. */
  folder: string;
  /** Of the script, within the folder. */
  path: string;
  script: string;
  pictures: Record<string, Uint8Array>;
  /** The style that its own script has. */
  style: Style;
  angle: number;
}

/** Each with the comments above it. */
const sectionsOf = (script: string): string[] => script.split(/^(?<!^;.*\n)(?=(?:;.*\n)*[ \t]*\[)/m).map(section => section.trim());
const isDeath = (section: string): boolean => /^\s*\[(explosions|wreckage)\b/im.test(section);
const joined = (sections: string[]): string => `${sections.filter(Boolean).join('\n\n')}\n`;

/** The script as it has been edited, with another death. That goes first, as it is what a visitor wants to change. */
export function restyled(script: string, ship: ShipFiles, style: Style): string {
  const death = sectionsOf(style === ship.style ? ship.script : STYLES[style]).filter(isDeath);
  death.sort((a, b) => Number(b.includes('[explosions')) - Number(a.includes('[explosions')));
  return joined([...death, ...sectionsOf(script).filter(section => !isDeath(section))]);
}

export async function stockShip(name: string, title: string, style: Style): Promise<ShipFiles> {
  const script = new TextDecoder().decode(await stockFile(`hulls/${name}.ini`));
  const pictures = (script.match(/\w+\.png/g) ?? []).map(async file => [file, await stockFile(`hulls/${file}`)] as const);
  return { title, folder: name, path: `${name}.ini`, script, pictures: Object.fromEntries(await Promise.all(pictures)), style, angle: 1.05 };
}

async function decode(file: File): Promise<HTMLImageElement> {
  if (file.size > MOST_MEGABYTES << 20) throw new Error(`${file.name} is larger than the limit of ${MOST_MEGABYTES} MB.`);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    throw new Error(`${file.name} is not a picture that this browser can read. Try a PNG, a WebP or a JPEG.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

let picturesTaken = 0;

/** Whatever the file is called, the script knows it as ship.png. */
export async function pictureShip(file: File): Promise<ShipFiles> {
  const image = await decode(file);
  const longer = Math.max(image.width, image.height);
  const scale = longer <= PIXEL_ART ? Math.floor(4 * PIXEL_ART / longer) : Math.min(1, MOST_PIXELS / longer);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext('2d');
  if (!context) throw new Error(`There is no memory to read ${file.name}.`);
  Object.assign(context, { imageSmoothingEnabled: scale < 1, imageSmoothingQuality: 'high' }).drawImage(image, 0, 0, width, height);
  if (!context.getImageData(0, 0, width, height).data.some((value, i) => i % 4 === 3 && value > 127))
    throw new Error(`${file.name} is transparent all over, so there is nothing to break.`);

  const png = new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
  const script = joined([fire.trim(), `[config]\nsprite = ship.png\n${width > height ? 'width' : 'height'} = ${LENGTH}\nescapepods = 0`]);
  return { title: file.name, folder: `picture-${++picturesTaken}`, path: 'ship.ini', script, pictures: { 'ship.png': png }, style: 'fire', angle: 0 };
}
