// The playground, as a visitor uses it. Most tests ask for reduced motion, so that it draws only when it is told to.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { addressOf, assertAlike, difference, firePixels, open, picture, root, serve, watchForFire, withBrowser } from './browser.js';

const server = await serve(`${root}/build/dist/playground`);
const phone = { viewport: { width: 320, height: 640 }, hasTouch: true };
const file = (name, buffer) => ({ name, buffer, mimeType: 'image/png' });

function keepPictures() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
  };
}

await withBrowser([server], async browser => {
  const page = await open(browser, addressOf(server), { ...phone, reducedMotion: 'reduce', before: keepPictures });
  const script = page.getByRole('textbox', { name: 'The script' });
  const scrubber = page.getByRole('slider');
  const button = name => page.getByRole('button', { name, exact: true });
  const shows = text => page.getByText(text).first().waitFor();

  async function settle() {
    await page.locator('[data-state=ready] #stage[aria-busy=false]').waitFor();
    await page.evaluate(() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }

  async function stage(name, timeMs) {
    await settle();
    if (timeMs !== undefined) await scrubber.fill(String(timeMs));
    await settle();
    return picture(`playground-${name}`, await page.evaluate(() => document.querySelector('canvas').toDataURL()));
  }

  async function download(name) {
    const [coming] = await Promise.all([page.waitForEvent('download'), button(name).click()]);
    await coming.saveAs(coming.suggestedFilename());
    return coming.suggestedFilename();
  }

  await test('with reduced motion it opens on a still of the dreadnought, which fits a phone', async () => {
    const dimmed = await stage('dimmed');
    assert.equal(await button('Play').count(), 1);
    await page.getByLabel('Fewer flashes').uncheck();
    assert.ok(firePixels(await stage('still')) > firePixels(dimmed) + 1000);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
    picture('playground-phone', await page.screenshot({ fullPage: true }));
  });

  await test('a scrub gives one picture from either side, and the seed and the style change it', async () => {
    const first = await stage('scrubbed', 3400);
    await stage('later', 5000);
    assertAlike(await stage('scrubbed-back', 3400), first, 0);
    await page.getByRole('spinbutton', { name: 'Seed' }).fill('2');
    await page.keyboard.press('Enter');
    const second = await stage('seed', 3400);
    assert.ok(difference(second, first) > 3 && firePixels(second) > 1000);
    await page.getByRole('radio', { name: 'Reactor' }).check();
    assert.ok(firePixels(await stage('reactor', 2200)) < firePixels(first) / 10);
    assert.match(await script.innerText(), /reactor_nova/);
    await page.getByRole('radio', { name: 'Organic' }).check();
    await stage('organic', 2200);
    assert.equal(await page.locator('#problems').innerText(), '');
    await page.getByRole('radio', { name: 'Lumen Cruiser' }).check();
    await page.getByRole('radio', { name: 'Reactor', checked: true }).waitFor();
    await settle();
    await page.getByRole('radio', { name: 'Fire' }).check();
  });

  await test('a chosen picture dies, and so does a dropped one, whose name stays text', async () => {
    await page.getByLabel('Your picture').setInputFiles('ship.png');
    await shows('ship.png');
    const whole = await stage('chosen', -600);
    assert.ok(firePixels(await stage('chosen-dying', 2400)) > firePixels(whole) + 300);

    const name = '<img src=x onerror=alert(1)>\n[x].png', bytes = [...readFileSync('node_modules/brisance/stock/hulls/lumen_station.png')];
    const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, [name, bytes]);
    await script.dispatchEvent('drop', { dataTransfer });
    await shows('onerror');
    assert.ok(difference(await stage('dropped', -600), whole) > 3);
    assert.deepEqual([await page.locator('#title').textContent(), await page.locator('img[src=x]').count()], [name, 0]);
    assert.doesNotMatch(await script.innerText(), /PNG|onerror/);
  });

  await test('a bad file is named with its fault, and the ship stays', async () => {
    const before = await stage('before-bad');
    const files = [
      [file('<b>notes</b>.png', Buffer.from('no picture')), '<b>notes</b>.png is not a picture'],
      [file('clear.png', PNG.sync.write(new PNG({ width: 9, height: 9 }))), 'clear.png is transparent all over'],
      ['huge.png', 'huge.png is larger than the limit of 32 MB'],
    ];
    writeFileSync('huge.png', Buffer.alloc(33 << 20));
    for (const [bad, message] of files) {
      await page.getByLabel('Your picture').setInputFiles(bad);
      await page.getByRole('alert').getByText(message).waitFor();
      await button('Dismiss').click();
    }
    assertAlike(await stage('after-bad'), before, 0);
  });

  await test('taps and the keyboard shoot it, and the fifth hit kills it', async () => {
    const whole = await stage('unshot', -600);
    await page.locator('#view').tap({ position: { x: 4, y: 150 } });
    await shows('5 more hits');
    await page.locator('#view').tap();
    await shows('4 more hits');
    for (const left of ['3 more hits', '2 more hits', '1 more hit', 'Click or tap']) {
      await button('Shoot').press('Enter');
      await shows(left);
    }
    assert.ok(difference(await stage('shot', 0), whole) > 1);
    assert.ok(firePixels(await stage('killed', 2400)) > 300);
    await scrubber.press('ArrowRight');
    await shows('2.42 s');
  });

  await test('an edit plays at once, and an error shows by its line while the last good script plays on', async () => {
    const text = line => `[config]\nsprite = ship.png\n[explosions]\n${line}\n[wreckage]\nshards = 4\n`;
    const before = await stage('before-edit', 1000);
    await script.fill(text('0 = <i>soon</i>,128,128,EXP_STARTBREAKUP'));
    await page.getByRole('button', { name: /^Line 4 .*<i>soon<\/i>/ }).waitFor();
    assert.ok(await page.locator('.cm-lintRange-error').count());
    assertAlike(await stage('broken'), before, 0);
    await script.fill(text('0 = 0,128,128,EXP_STARTBREAKUP').replace('shards = 4', 'hulk = no\nshard_life = 300'));
    await page.locator('#problems button').waitFor({ state: 'detached' });
    assert.ok(difference(await stage('edited'), before) > 3);
    await shows('1.00 s');
    await script.press('Tab');
    assert.equal(await script.evaluate(self => self === document.activeElement), false);
  });

  await test('the files load in the native program, and the clip has every frame', async () => {
    mkdirSync('unzipped', { recursive: true });
    const files = unzipSync(readFileSync(await download('Files')));
    assert.deepEqual(Object.keys(files), ['ship.ini', 'ship.png']);
    for (const [name, bytes] of Object.entries(files)) writeFileSync(`unzipped/${name}`, bytes);
    assert.match(readFileSync('unzipped/ship.ini', 'utf8'), /shard_life = 300/);
    execFileSync(`${root}/build/brisance`, ['check', '--strict', 'unzipped/ship.ini']);

    const clip = await download('Clip');
    const lengthMs = await scrubber.getAttribute('max') - await scrubber.getAttribute('min');
    const frames = execFileSync('ffmpeg', ['-v', 'error', '-i', clip, '-vf', 'scale=16:16', '-f', 'rawvideo', '-pix_fmt', 'gray', '-']);
    assert.equal(frames.length / 256, Math.ceil(lengthMs * 0.03));
    const [first, last] = [frames.subarray(0, 256), frames.subarray(-256)];
    assert.ok(Math.max(...first) > Math.max(...last) + 40, 'it starts with the ship, and ends without it');
    assert.ok(last[0] > 8, 'it has the sky');
  });

  await test('nothing was sent anywhere, and nothing went wrong', () => {
    const strays = page.asked.filter(request => request.method() !== 'GET' || !request.url().replace('blob:', '').startsWith(addressOf(server)));
    assert.deepEqual([strays.map(request => request.url()), page.faults], [[], []]);
  });
  await page.close();

  await test('otherwise it opens on a dying ship', async () => {
    const playing = await open(browser, addressOf(server), { ...phone, before: watchForFire });
    await playing.waitForFunction(() => window.fire);
    const { data } = picture('playground-playing', await playing.evaluate(() => window.fire));
    assert.ok(data[2] > 8, 'it has no sky');
    await playing.getByRole('button', { name: 'Pause' }).press('Space');
    await playing.getByRole('button', { name: 'Play' }).waitFor();
    await playing.setViewportSize({ width: 1280, height: 720 });
    picture('playground-desktop', await playing.screenshot());
    await playing.close();
  });

  await test('with no WebGL 2, it says so', async () => {
    const lacking = await open(browser, addressOf(server), { before: () => { HTMLCanvasElement.prototype.getContext = () => null; } });
    assert.match(await lacking.getByRole('alert').innerText(), /WebGL 2/);
  });
});
