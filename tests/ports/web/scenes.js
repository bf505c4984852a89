// One awkward scene in each framework: a trimmed atlas frame, mirrored, stretched, tinted and off its anchor,
// in a container that is itself moved, turned and scaled, with a green square drawn last.
// Only PixiJS draws a frame that is stored turned.
const [width, height] = [240, 200];

async function makeAtlas(rotated) {
  const image = Object.assign(new Image(), { src: 'ship.png' });
  await image.decode();
  const [w, h] = [image.width, image.height];
  const context = Object.assign(document.createElement('canvas'), { width: 512, height: 512 }).getContext('2d');
  context.setTransform(...(rotated ? [0, 1, -1, 0, 20 + h, 30] : [1, 0, 0, 1, 20, 30]));
  context.drawImage(image, 0, 0);
  const ship = { frame: { x: 20, y: 30, w, h }, rotated, trimmed: true, spriteSourceSize: { x: 30, y: 4, w, h }, sourceSize: { w: w + 36, h: h + 20 } };
  return { canvas: context.canvas, data: { frames: { ship }, meta: { scale: 1 } } };
}

export async function pixi() {
  const [PIXI, { Explosions }, atlas] = await Promise.all([import('pixi.js'), import('brisance/pixi'), makeAtlas(true)]);
  const app = new PIXI.Application();
  await app.init({ width: width / 2, height: height / 2, resolution: 2, autoStart: false });
  const { ship: texture } = await new PIXI.Spritesheet(PIXI.Texture.from(atlas.canvas), atlas.data).parse();
  const layer = app.stage.addChild(new PIXI.Container({ x: 55, y: 45, rotation: 0.4, scale: 0.35, isRenderGroup: true }));
  const sprite = layer.addChild(new PIXI.Sprite({ texture, x: 10, y: 5, rotation: 0.7, anchor: { x: 0.4, y: 0.45 }, scale: { x: -1.3, y: 0.9 }, tint: 0xffc0a0 }));
  const explosions = layer.addChild(await Explosions.create(app));
  explosions.position.set(-30, 12);
  layer.addChild(new PIXI.Graphics().rect(-10, -10, 20, 20).fill(0x00ff00));
  return {
    explosions,
    sprite,
    filter: () => Object.assign(layer, { filters: [new PIXI.AlphaFilter({ resolution: 2 })], filterArea: new PIXI.Rectangle(-300, -300, 600, 600) }),
    draw() {
      app.render();
      return app.canvas.toDataURL();
    },
  };
}

export async function phaser() {
  const [Phaser, { Explosions, webgl2 }, atlas] = await Promise.all([import('phaser'), import('brisance/phaser'), makeAtlas(false)]);
  const scene = await new Promise(resolve => new Phaser.Game({ ...webgl2(), width, height, audio: { noAudio: true }, scene: { create() { resolve(this); } } }));
  scene.game.loop.sleep();
  scene.textures.addAtlasJSONHash('atlas', atlas.canvas, atlas.data);
  const camera = scene.cameras.main.setViewport(10, 6, width - 20, height - 20).setZoom(0.7).setRotation(0.4).centerOn(10, 0);
  const sprite = scene.add.image(10, 5, 'atlas', 'ship').setRotation(0.7).setOrigin(0.4, 0.45).setScale(1.3, 0.9).setFlipX(true).setTint(0xffc0a0);
  const explosions = (await Explosions.create(scene)).setPosition(-30, 12);
  scene.add.rectangle(0, 0, 20, 20, 0x00ff00);
  return {
    explosions,
    sprite,
    filter: () => camera.filters.internal.addColorMatrix(),
    draw() {
      scene.game.step(0, 0);
      return scene.game.canvas.toDataURL();
    },
  };
}
