// The package in a page with no build step.
/* global game */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addressOf, assertAlike, difference, nativePicture, open, picture, serve, watchForFire, withBrowser } from './browser.js';

const server = await serve('.');
await withBrowser([server], async browser => {
  const page = await open(browser, `${addressOf(server)}page.html`);
  await page.waitForFunction(() => window.game);
  const stockAsked = () => page.asked.map(request => new URL(request.url()).pathname.split('/stock/')[1]).filter(Boolean);

  await test('stock files are fetched only when they are used, and once', async () => {
    assert.deepEqual(stockAsked(), []);
    await page.evaluate(async () => [await game.assets.loadEffect('impact'), await (await game.brisance.Assets.create()).loadEffect('impact')].length);
    assert.deepEqual(stockAsked(), ['effects/impact.ini']);
  });

  await test('pictures are those of the native build', async () => {
    const cases = [['dreadnought', 1200, 800], ['dreadnought', 3300, 1200], ['lumen_cruiser', 2100, 800], ['laser_beam', 300, 700]];
    for (const [name, ms, extent] of cases) {
      const drawn = seed => page.evaluate(async ([name, ms, extent, seed]) => {
        const { assets, world, draw } = game;
        world.reset();
        if (assets.stockNames('hull').includes(name)) world.addShip(await assets.loadHull(name)).explode(seed);
        else world.play(await assets.loadEffect(name), {}, { seed });
        world.advance(ms);
        return draw({ zoom: 192 / extent });
      }, [name, ms, extent, seed]);
      const native = nativePicture(`${name}-${ms}`, name, '--at', `${ms}`, '--size', '192x160', '--extent', `${extent}`);
      assertAlike(picture(`${name}-${ms}`, await drawn(1)), native, 2);
      assert.ok(difference(picture('other-seed', await drawn(2)), native) > 2, `${name}: any picture would pass`);
    }
  });

  await test('an image, a canvas, a bitmap, pixels and an atlas frame give one ship', async () => {
    const [first, ...others] = await page.evaluate(async () => {
      const { assets, world, draw } = game;
      const image = Object.assign(new Image(), { src: 'ship.png' });
      const early = await assets.loadHull({ sprite: image }); // it is still loading
      const { width, height } = image;
      const plain = new OffscreenCanvas(width, height).getContext('2d');
      plain.drawImage(image, 0, 0);
      const atlas = Object.assign(document.createElement('canvas'), { width: 512, height: 512 }).getContext('2d');
      const [w, h] = [width - 2, height - 1];
      atlas.fillRect(0, 0, 20, 512);
      atlas.setTransform(0, 1, -1, 0, 20 + h, 30);
      atlas.drawImage(image, 2, 1, w, h, 0, 0, w, h);
      const frame = { image: atlas.canvas, frame: { x: 20, y: 30, w, h }, rotated: true, spriteSourceSize: { x: 2, y: 1 }, sourceSize: { w: width, h: height } };
      const sprites = [plain.canvas, await createImageBitmap(image), plain.getImageData(0, 0, width, height), frame];
      return [early, ...(await Promise.all(sprites.map(sprite => assets.loadHull({ sprite }))))].map(hull => {
        world.reset();
        world.addShip(hull);
        return draw({ zoom: 0.6 });
      });
    });
    for (const [i, other] of others.entries()) assertAlike(picture(`source-${i}`, other), picture('source-image', first), 0.1);
    await assert.rejects(page.evaluate(() => game.assets.loadHull({ sprite: Object.assign(new Image(), { src: 'page.html' }) })), /page.html: cannot be read as a picture/);
  });

  await test('options reach the renderer, and a refused one changes nothing', async () => {
    const [plain, dark, again, refusal] = await page.evaluate(async () => {
      const { assets, world, renderer, draw } = game;
      world.reset();
      world.play(await assets.loadEffect('laser_beam'), { x: -90 });
      world.advance(300);
      const pictures = [{}, { exposure: 0.2 }, { exposure: 1 }].map(options => renderer.configure(options) ?? draw());
      try {
        renderer.configure({ exposure: 0.2, overdrawBudget: -1 });
      } catch (error) {
        return [pictures[0], pictures[1], draw(), error.message];
      }
    });
    assert.match(refusal, /overdraw must be 0 or more/);
    assert.ok(difference(picture('dark', dark), picture('plain', plain)) > 5);
    assertAlike(picture('plain-again', again), picture('plain', plain), 0);
  });

  await test('the state of the page neither changes nor shows', async () => {
    const { before, after, clean, dirty, error } = await page.evaluate(async () => {
      const { brisance, gl, assets, world, draw } = game;
      world.reset();
      world.addShip(await assets.loadHull('frigate')).explode(1);
      world.advance(1200);
      const clean = draw({ zoom: 0.4 });
      const other = new OffscreenCanvas(1, 1).getContext('webgl2');
      const names = Object.keys(WebGL2RenderingContext).filter(name => {
        other.getParameter(gl[name]);
        return !other.getError();
      });

      gl.clear(gl.COLOR_BUFFER_BIT);
      const flags = [gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.RASTERIZER_DISCARD, gl.BLEND];
      const stores = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_SKIP_ROWS, gl.UNPACK_ROW_LENGTH];
      for (const flag of flags) gl.enable(flag);
      for (const store of stores) gl.pixelStorei(store, 1);
      gl.bindVertexArray(gl.createVertexArray());
      for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER, gl.PIXEL_UNPACK_BUFFER]) gl.bindBuffer(target, gl.createBuffer());
      gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 4, 4);
      gl.framebufferRenderbuffer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, gl.getParameter(gl.RENDERBUFFER_BINDING));
      gl.blendEquation(gl.MIN);
      gl.viewport(1, 2, 3, 4);
      gl.colorMask(true, false, true, false);
      const units = Array.from({ length: 16 }, (_, unit) => gl.TEXTURE0 + unit);
      for (const unit of units) {
        gl.activeTexture(unit);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
        gl.bindSampler(unit - gl.TEXTURE0, gl.createSampler());
      }
      const seen = [];
      const text = value => (/WebGL/.test(value) ? `#${seen.includes(value) ? seen.indexOf(value) : seen.push(value) - 1}` : String(value));
      const ask = name => `${name} ${text(gl.getParameter(gl[name]))}`;
      const state = () => [...names.map(ask), text(gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0)), ...units.flatMap(unit => {
        gl.activeTexture(unit);
        return ['TEXTURE_BINDING_2D', 'TEXTURE_BINDING_2D_ARRAY', 'SAMPLER_BINDING'].map(ask);
      })];
      const before = state();

      const renderer = new brisance.Renderer(assets, gl);
      renderer.render(world, { zoom: 0.4 });
      renderer.destroy();
      const [error, dirty, after] = [gl.getError(), gl.canvas.toDataURL(), state()];
      gl.disable(gl.RASTERIZER_DISCARD);
      gl.colorMask(true, true, true, true);
      return { before, after, clean, dirty, error };
    });
    assert.ok(before.length > 150);
    assert.deepEqual([after, error], [before, 0]);
    assertAlike(picture('state-dirty', dirty), picture('state-clean', clean), 0);
    page.faults = page.faults.filter(fault => !fault.includes('INVALID_ENUM: getParameter')); // from finding the names
  });

  await test('after a lost context the same renderer draws the same picture', async () => {
    const { before, after, stats } = await page.evaluate(async () => {
      const { gl, renderer, draw } = game;
      const event = name => new Promise(resolve => gl.canvas.addEventListener(name, () => setTimeout(resolve)));
      const [loser, before] = [gl.getExtension('WEBGL_lose_context'), draw({ zoom: 0.4 })];
      loser.loseContext();
      draw();
      await event('webglcontextlost');
      draw();
      const stats = renderer.getStats();
      loser.restoreContext();
      await event('webglcontextrestored');
      return { before, stats, after: draw({ zoom: 0.4 }) };
    });
    assert.equal(stats, undefined);
    assertAlike(picture('restored', after), picture('before-loss', before), 0);
  });

  await test('the page had no fault', () => assert.deepEqual(page.faults, []));

  await test('the plain example explodes its ship', async () => {
    const example = await open(browser, `${addressOf(server)}node_modules/brisance/examples/plain.html`, { before: watchForFire });
    await example.waitForFunction(() => window.fire);
    assert.deepEqual(example.faults, []);
  });
});
