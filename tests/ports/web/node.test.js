// The package on a server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import * as brisance from 'brisance';

const { Assets, BrisanceError, World } = brisance;
const root = process.env.BRISANCE_ROOT;
const run = (program, ...words) => execFileSync(program, words, { encoding: 'utf8' }).trim();
const assets = await Assets.create({ onWarning: warning => assert.fail(warning.text) });
const [cruiser, turret, flak] = await Promise.all([assets.loadHull('cruiser'), assets.loadHull('turret'), assets.loadEffect('flak')]);
const origin = { x: 0, y: 0 };
const square = side => ({ width: side, height: side, data: new Uint8Array(4 * side * side).fill(255) });

test('every public function is bound', () => {
  const { functions } = JSON.parse(run('python3', '-B', `${root}/tools/packaging/api.py`));
  const folder = `${root}/bindings/web/src`;
  const code = readdirSync(folder).map(name => readFileSync(`${folder}/${name}`, 'utf8')).join('');
  const host = readFileSync(`${root}/bindings/web/engine/host.c`, 'utf8');
  const isBound = name => {
    const camel = name.slice('brs_'.length).replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    return camel in brisance || new RegExp(`\\bc\\.${camel}\\(`).test(code) || host.includes(`${name}(`);
  };
  assert.deepEqual([...Object.keys(functions), 'brs_bait'].filter(name => !isBound(name)), ['brs_bait']);
  assert.equal(brisance.version(), JSON.parse(readFileSync('node_modules/brisance/package.json')).version);
});

test('a skirmish has the native hash, and each side finishes it from the save of the other', () => {
  const native = (...files) => run(`${root}/build/tests/world/skirmish`, ...files);
  const world = new World(assets);
  const pose = { x: 10, y: -20, angle: 0.5, vx: 12, vy: 3, spin: 0.1 };
  const ship = world.addShip(cruiser, pose, { scale: 1.25, tint: { r: 1, g: 0.5, b: 0.25 }, tag: 2n ** 64n - 2n });
  assert.ok(ship.hit({ point: pose, direction: { x: 1, y: 0 }, radius: 14 }));
  world.play(flak, { x: 200 });
  world.advance(250);
  ship.kill(pose, 7);
  world.advance(2000);
  assert.equal(world.hash(), native('native.save'));
  writeFileSync('web.save', world.save());
  assert.ok(readFileSync('web.save').equals(readFileSync('native.save')));

  const second = new World(assets);
  second.restore(readFileSync('native.save'));
  second.advanceSeconds(2);
  assert.notEqual(second.hash(), world.hash());
  assert.equal(second.hash(), native('spare.save', 'web.save'));
});

test('every stock hull and effect loads with no warning', async () => {
  const names = assets.stockNames('hull').filter(name => name !== 'generic');
  assert.ok(names.includes('dreadnought'));
  for (const name of names) assert.ok((await assets.loadHull(name)).getInfo().durationMs > 0, name);
  for (const name of assets.stockNames('effect')) assert.ok((await assets.loadEffect(name)).getInfo().description, name);
});

test('events, bodies and rays lead back to the same objects', () => {
  const world = new World(assets);
  const ship = world.addShip(cruiser, { x: 50 }, { tag: 9 });
  const part = ship.addPart(turret, { y: -40 });
  assert.equal(part.carrier, ship);
  assert.equal(ship.carrier, undefined);
  assert.deepEqual(ship.toWorld({ x: 1, y: 2 }), { x: 51, y: 2 });
  assert.equal(world.castRay({ x: -500, y: 20 }, { x: 500, y: 20 }).ship, ship);
  assert.equal(world.castRay({ x: -500, y: 20 }, { x: 500, y: 20 }, { ignored: ship }), undefined);
  assert.equal(part.breakOff({ x: 5, y: 0 }).getInfo().kind, 'hulk');

  assert.ok(ship.explode(1));
  assert.equal(ship.state, 'dying');
  const probe = world.makeProbe({ x: 250, y: 0 });
  world.advance(cruiser.getInfo().breakupMs + 1000);
  const breakup = world.getEvents().find(event => event.kind === 'breakup');
  assert.deepEqual([breakup.ship === ship, breakup.instance, breakup.tag, breakup.timeMs], [true, undefined, 9, cruiser.getInfo().breakupMs]);
  assert.ok(world.probeImpulse(probe, { x: 250, y: 0 }).x > 0);
  const hulks = world.findBodies({ kinds: ['hulk'] });
  assert.equal(hulks.length, world.getStats().hulks);
  assert.ok(hulks[1].getOutline().length >= 3);
  hulks[1].drive({ x: 900, y: 900 });
  assert.equal(world.findBodies({ area: { min: { x: 890, y: 890 }, max: { x: 910, y: 910 } } })[0], hulks[1]);
  world.advance(60000);
  assert.deepEqual([ship.state, ship.move({})], ['gone', false]);
});

test('messages carry deaths, hits and kills, and a snapshot rolls back', () => {
  const [here, there] = [new World(assets, { maxSnapshots: 1 }), new World(assets)];
  const death = { ...here.makeDeath(cruiser, { x: 600 }), seed: 4 };
  here.reset();
  here.playDeath(death);
  there.playDeath(assets.decodeDeath(brisance.encodeDeath(death)));
  const ships = [here.addShip(cruiser), there.addShip(cruiser)];
  const [hit, kill] = [ships[0].encodeHit({ point: origin, radius: 9 }), ships[0].encodeKill(origin, 3)];
  for (const ship of ships) assert.ok(ship.playHit(hit) && ship.playKill(kill));
  here.takeSnapshot(0);
  here.advance(5000);
  here.rollBack(0);
  for (const world of [here, there]) world.advance(2500);
  assert.equal(here.hash(), there.hash());
  assert.ok(here.countParticles() > 0);
});

test('inputs, surfaces and steering take plain objects', async () => {
  const world = new World(assets);
  const plume = await assets.loadEffect('engine_plume');
  assert.equal(plume.getInfo().durationMs, Infinity);
  const instance = world.play(plume, {}, { ship: world.addShip(cruiser), seed: 1 });
  assert.deepEqual([instance.setInput(plume.getInputs()[0].name, 0.5), instance.isPlaying], [true, true]);
  const rocks = [{ center: { x: 90, y: 0 }, radius: 10 }, { center: { x: 0, y: 120 }, radius: 100 }];
  world.setSurfaces(rocks);
  world.setWalls([[origin, { x: 1, y: 1 }]]);
  world.setSolid(['shard', 'debris'], 0.5);
  world.blast(origin, 300, { speed: 100 });
  world.advance(1000);
  assert.deepEqual(world.getBlasts(), [{ position: origin, radius: 100, reach: 300 }]);
  assert.equal(brisance.nearestSurface(origin, rocks, 50), rocks[1]);
  assert.deepEqual(brisance.launch(0, 3), { x: 3, y: 0 });
});

test('a fault in a script is an exception with its file and line', async () => {
  const warnings = [];
  const own = await Assets.create({ onWarning: warning => warnings.push([warning.file, warning.line]) });
  own.setFile('mod/bad.ini', '\uFEFF[emitter]\r\nlife = soon\r\ncount = many\r\n');
  await assert.rejects(own.loadEffect('mod/bad.ini'), error => {
    assert.deepEqual([error instanceof BrisanceError, error.file, error.line, error.diagnostics.length], [true, 'mod/bad.ini', 2, 2]);
    return /^mod\/bad.ini:2: /.test(error.message);
  });
  own.setFile('mod/bad.ini', '[emitter]\nlife = 100\ncuont = 3\n');
  await own.loadEffect('mod/bad.ini');
  assert.deepEqual(warnings, [['mod/bad.ini', 3]]);
  await assert.rejects(own.loadHull('absent.ini'), { file: 'absent.ini' });
  own.destroy();
});

test('a folder is read as it is needed, and again at a reload', async () => {
  mkdirSync('mod ü/effects', { recursive: true });
  writeFileSync('mod ü/raider #1.png', readFileSync('ship.png'));
  writeFileSync('mod ü/raider.ini', '[config]\nsprite = "raider #1.png"\n[explosions]\n0 = 0,128,128,flak\n1 = 50,0,0,EXP_STARTBREAKUP\n');
  writeFileSync('mod ü/effects/flak.ini', '[cue mine]\n');
  const own = await Assets.create({ root: 'mod ü', onWarning: warning => assert.fail(warning.text) });
  const [hull, world] = [await own.loadHull('raider.ini'), new World(own)];
  const firstCue = () => {
    world.reset();
    world.addShip(hull).explode();
    world.advance(10);
    return world.getEvents().find(event => event.kind === 'cue').name;
  };
  assert.equal(firstCue(), 'mine');
  writeFileSync('mod ü/effects/flak.ini', '[cue changed]\n');
  assert.ok((await own.reload()) > 0);
  assert.equal(firstCue(), 'changed');
  writeFileSync('mod ü/effects/flak.ini', '[cue broken]\nstrength = loud\n');
  await assert.rejects(own.reload(), { file: 'effects/flak.ini', line: 2 });
  assert.equal(firstCue(), 'changed');
  await assert.rejects(own.loadHull({ text: '[config]\nsprite = ../ship.png\n' }), { line: 2 });
});

test('misuse is refused by name, and harms nothing', async () => {
  const world = new World(assets);
  assert.throws(() => world.addShip(assets.loadHull('cruiser')), /await the promise/);
  assert.throws(() => world.addShip(cruiser, {}, { scael: 2 }), /"scael" is not one of/);
  assert.throws(() => world.findBodies({ kinds: ['shards'] }), /"shards" is not one of/);
  assert.throws(() => world.advance(NaN), /cannot be NaN/);
  assert.throws(() => world.restore(new Uint8Array(99)), BrisanceError);
  assert.throws(() => assets.decodeDeath(new Uint8Array(5)), /112 bytes/);
  assert.throws(() => world.play(flak, {}, { ship: new World(assets).addShip(cruiser) }), /another world/);
  assert.throws(() => new brisance.Renderer(assets, null), /WebGL 2/);
  await assert.rejects(assets.loadHull({ sprite: { ...square(4), width: 5 } }), /4 bytes a pixel/);
  await assert.rejects(assets.loadHull({ sprite: { image: square(4), frame: { x: 2, y: 0, w: 3, h: 3 } } }), /inside its picture/);
  await assert.rejects(assets.loadHull({ sprite: { ...square(4), width: 9000 } }), /limit of 8192/);

  const hull = await assets.loadHull({ sprite: square(40) });
  assert.deepEqual(hull.getInfo().size, { x: 40, y: 40 });
  hull.unload();
  assert.throws(() => world.addShip(hull), /destroyed or unloaded/);
  assert.equal(world.hash(), new World(assets).hash());
  world.destroy();
  assert.throws(() => world.advance(1), /destroyed/);
});
