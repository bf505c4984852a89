import * as Phaser from 'phaser';
import { Explosions, webgl2 } from 'brisance/phaser';
new Phaser.Game({ ...webgl2(), width: 400, height: 300, scene: {
  preload() { this.load.image('ship', 'ship.png'); },
  async create() {
    const ship = this.add.image(200, 150, 'ship');
    await (await Explosions.create(this)).explode(ship);
  },
} });
