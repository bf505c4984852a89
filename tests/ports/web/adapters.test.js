// The adapters, through Vite: the scenes on its development server, and the examples as it builds them.
/* global scene */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { addressOf, assertAlike, firePixels, local, open, picture, serve, watchForFire, withBrowser } from './browser.js';

const frameworks = ['pixi', 'phaser'];
for (const name of frameworks) {
  writeFileSync(`${name}-game.js`, readFileSync(`node_modules/brisance/examples/${name}-game.js`));
  writeFileSync(`${name}.html`, `<!doctype html><body><script type="module" src="${name}-game.js"></script>`);
}
writeFileSync('scenes.html', '<!doctype html><body><script type="module">import * as scenes from "./scenes.js"; window.scenes = scenes;</script>');
await build({ logLevel: 'error', build: { minify: false, rollupOptions: { input: frameworks.map(name => `${name}.html`), treeshake: false } } });
writeFileSync('dist/ship.png', readFileSync('ship.png'));

const built = await serve('dist');
const optimizeDeps = { exclude: ['brisance'], include: ['pixi.js', 'phaser'] };
const developed = await createServer({ logLevel: 'error', optimizeDeps, server: { ...local, hmr: false, watch: null } });
await new Promise(resolve => developed.httpServer.listen(local, resolve));

const greenPixels = ({ data }) => data.filter((value, i) => i % 4 === 1 && value === 255 && data[i - 1] + data[i + 1] === 0).length;

await withBrowser([built, developed], async browser => {
  for (const name of frameworks) {
    await test(`${name}: the ship takes the very place of its sprite, and burns there, with or without a filter`, async () => {
      const page = await open(browser, `${addressOf(developed)}scenes.html`);
      await page.waitForFunction(() => window.scenes);
      await page.evaluate(async name => { window.scene = await window.scenes[name](); }, name);
      const draw = async label => picture(`${name}-${label}`, await page.evaluate(() => scene.draw()));
      const sprite = await draw('sprite');

      const shipsAtOnce = await page.evaluate(async () => {
        const text = '[explosions]\n0 = 100,128,128,EXP_FRIGATE\n1 = 100,128,128,EXP_STARTBREAKUP\n';
        await scene.explosions.preload(scene.sprite, { text });
        scene.explosions.explode(scene.sprite, { text, seed: 1 });
        scene.sprite.destroy();
        return scene.explosions.world.getStats().ships;
      });
      assert.equal(shipsAtOnce, 1);
      assertAlike(await draw('ship'), sprite, 6);

      await page.evaluate(() => scene.explosions.world.advance(300));
      const burning = await draw('burning');
      assert.ok(firePixels(burning) > firePixels(sprite) + 100);
      assert.ok(greenPixels(sprite) > 100);
      assert.equal(greenPixels(burning), greenPixels(sprite));
      await page.evaluate(() => { scene.filter(); });
      assertAlike(await draw('filtered'), burning, 6);

      await page.evaluate(() => scene.explosions.destroy());
      assert.equal(firePixels(await draw('destroyed')), 0);
      assert.deepEqual(page.faults, []);
      await page.close();
    });

    await test(`${name}: the example is under ten lines, and its sprite explodes`, async () => {
      assert.ok(readFileSync(`${name}-game.js`, 'utf8').trim().split('\n').length < 10);
      const page = await open(browser, `${addressOf(built)}${name}.html`, { viewport: { width: 400, height: 300 }, before: watchForFire });
      await page.waitForFunction(() => window.fire);
      picture(`${name}-example`, await page.evaluate(() => window.fire));
      assert.deepEqual(page.faults, []);
      await page.close();
    });
  }
});
