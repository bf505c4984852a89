// What a visitor takes away. All of it is made in the page.
import { strToU8, zipSync } from 'fflate';
import type { ShipFiles } from './ships.js';
import type { Take } from './take.js';
import type { View } from './view.js';

const FRAMES_A_SECOND = 30;
const LONGEST_CLIP_MS = 20000;

function save(bytes: BlobPart, ship: ShipFiles, extension: string): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: ship.path.replace('.ini', extension) }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60000);
}

export function saveFiles(ship: ShipFiles, script: string): void {
  save(new Uint8Array(zipSync({ [ship.path]: strToU8(script), ...ship.pictures })), ship, '.zip');
}

/** Frame by frame, so a slow machine makes the same clip. It stops, and saves nothing, if `goesOn` says no. */
export async function saveClip(ship: ShipFiles, take: Take, view: View, goesOn: (share: number) => boolean): Promise<void> {
  const { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, Quality, WebMOutputFormat } = await import('mediabunny');
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width: view.canvas.width, height: view.canvas.height });
  if (!codec) throw new Error(isSecureContext ? 'This browser cannot make a video.' : 'A clip needs this page to come by HTTPS, or from localhost.');
  const output = new Output({ format: codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat(), target: new BufferTarget() });
  const source = new CanvasSource(view.canvas, { codec, quality: new Quality('high') });
  output.addVideoTrack(source, { frameRate: FRAMES_A_SECOND });
  await output.start();

  const frames = Math.ceil(Math.min(take.endMs - take.startMs, LONGEST_CLIP_MS) / 1000 * FRAMES_A_SECOND);
  for (let frame = 0; frame < frames; frame++) {
    if (!goesOn(frame / frames)) return output.cancel();
    take.seek(take.startMs + 1000 * frame / FRAMES_A_SECOND);
    view.draw(take);
    await source.add(frame / FRAMES_A_SECOND, 1 / FRAMES_A_SECOND);
    await new Promise(resolve => setTimeout(resolve)); // so that the page answers
  }
  await output.finalize();
  save(output.target.buffer as ArrayBuffer, ship, output.format.fileExtension);
}
