import { Application, Assets, Sprite } from 'pixi.js';
import { Explosions } from 'brisance/pixi';
const app = new Application();
app.init({ resizeTo: window }).then(async () => {
  document.body.append(app.canvas);
  const ship = app.stage.addChild(new Sprite({ texture: await Assets.load('ship.png'), anchor: 0.5, x: 200, y: 150 }));
  await app.stage.addChild(await Explosions.create(app)).explode(ship);
});
