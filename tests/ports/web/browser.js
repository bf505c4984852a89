// Chromium, servers on this machine, and pictures.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { preview } from 'vite';

export const root = process.env.BRISANCE_ROOT;
export const local = { host: '127.0.0.1', port: 0 };
const PATIENCE_MS = 600000;
const PICTURES = `${root}/build/ports/web-pictures`; // left there to be looked at

/** Runs the tests with a browser and these servers, and closes them all. */
export async function withBrowser(servers, tests) {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args, timeout: PATIENCE_MS });
  try {
    await tests(browser);
  } finally {
    await browser.close();
    for (const server of servers) await server.close();
  }
}

/** Serves a folder's files as they are. */
export const serve = outDir => preview({ appType: 'mpa', logLevel: 'error', build: { outDir }, preview: local });
export const addressOf = server => `http://${local.host}:${server.httpServer.address().port}/`;

/** The page gains `faults`, which are the browser's complaints, and `asked`, which are its requests. An exception closes it. */
export async function open(browser, url, { before, ...options } = {}) {
  const page = Object.assign(await browser.newPage(options), { faults: [], asked: [] });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', error => page.close({ reason: error.stack }));
  page.on('console', message => /INVALID_|Content Security/.test(message.text()) && page.faults.push(message.text()));
  page.on('request', request => page.asked.push(request));
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

/** From a PNG's bytes or its data URL. */
export function picture(name, png) {
  const bytes = typeof png === 'string' ? Buffer.from(png.split(',')[1], 'base64') : png;
  mkdirSync(PICTURES, { recursive: true });
  writeFileSync(`${PICTURES}/${name}.png`, bytes);
  return PNG.sync.read(bytes);
}

export function nativePicture(name, ...words) {
  execFileSync(`${root}/build/brisance`, ['render', ...words, '--gles', '--background', '000000', '-o', 'native.png']);
  return picture(`${name}-native`, readFileSync('native.png'));
}

/** The mean over the pixels that either has lit, in levels of 255. */
export function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let sum = 0, count = 0;
  for (let i = 0; i < a.data.length; i++) {
    if (i % 4 === 3 || Math.max(a.data[i], b.data[i]) < 8) continue;
    sum += Math.abs(a.data[i] - b.data[i]);
    count++;
  }
  assert.ok(count > 300, 'both pictures are black');
  return sum / count;
}

export function assertAlike(a, b, levels) {
  assert.ok(difference(a, b) <= levels, `the pictures differ by ${difference(a, b)} levels, and may by ${levels}`);
}

/** How many pixels are as bright and as orange as fire. */
export function firePixels({ data }) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) count += data[i] > 200 && data[i] > data[i + 2] + 70;
  return count;
}

/** Runs in a page. It looks at every frame that is drawn, and keeps the first with a fire in `window.fire`. */
export function watchForFire() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = draw => request(now => {
    draw(now);
    const canvas = document.querySelector('canvas');
    if (window.fire || !canvas) return;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    if (data.filter((red, i) => i % 4 === 0 && red > 200 && red > data[i + 2] + 70).length > 600) window.fire = canvas.toDataURL();
  });
}
