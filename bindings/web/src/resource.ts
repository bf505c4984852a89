// What stands for something inside the engine.
import { BrisanceError } from './engine.js';
import type { World } from './world.js';

const living = new Map<number, Resource>();

/** Holds memory until it is destroyed or unloaded. Any use after that throws. */
export abstract class Resource {
  abstract readonly kind: 'Assets' | 'Hull' | 'Effect' | 'World' | 'Renderer';
  #pointer = 0;

  /** @internal */
  static at(pointer: number): Resource | undefined {
    return living.get(pointer);
  }

  /** @internal */
  get pointer(): number {
    if (!this.#pointer) throw new BrisanceError(`this ${this.kind} has been destroyed or unloaded`);
    return this.#pointer;
  }

  /** @internal */
  get isLive(): boolean {
    return this.#pointer !== 0;
  }

  /** @internal Stands for this from now on, or with 0 for nothing. */
  adopt(pointer: number): this {
    living.delete(this.#pointer);
    this.#pointer = pointer;
    if (pointer) living.set(pointer, this);
    return this;
  }
}

export type HandleKind = 'Ship' | 'Instance' | 'Body';

/** Something in a world. One thing is always one object, so `===` and a Map work. Once it has gone, calls return false. */
export abstract class Handle {
  abstract readonly kind: HandleKind;

  /** @internal */
  constructor(
    readonly world: World,
    readonly index: number,
    readonly generation: number,
  ) {}
}
