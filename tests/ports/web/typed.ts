// The types, as a game sees them. It is only compiled.
import { Assets, Renderer, World } from 'brisance';
import type { Ship } from 'brisance';
import { Explosions } from 'brisance/pixi';
import { Application, Sprite } from 'pixi.js';

const assets = await Assets.create({ root: 'data' });
const world = new World(assets, { maxShips: 8 });
const ship: Ship = world.addShip(await assets.loadHull({ sprite: new Image(), nose: 'right' }), { x: 1 }, { tint: 0xff0000 });
new Renderer(assets, document.createElement('canvas').getContext('webgl2'), { quality: 'low' }).render(world, { zoom: 2 });
export const died = world.getEvents().some(event => event.kind === 'breakup' && event.ship === ship);
await (await Explosions.create(new Application())).explode(new Sprite(), { seed: 1 });

// @ts-expect-error: an effect is no hull
world.addShip(await assets.loadEffect('flak'));
// @ts-expect-error: there is no such kind
world.findBodies({ kinds: ['shards'] });
