import { deliver, describe, hosts, loadEngine, wasm } from './engine.js';
import type { Diagnostic } from './engine.js';
import { Files, folderReader } from './files.js';
import type { Reader } from './files.js';
import * as c from './generated/c.js';
import type { AssetKind, Death, EffectDef, EffectInfo, HullDef, HullInfo, InputInfo, ReloadResult } from './generated/types.js';
import { call, hold, withDefaults } from './marshal.js';
import type { Given } from './marshal.js';
import { pixelsOf } from './pictures.js';
import type { Picture } from './pictures.js';
import { Resource } from './resource.js';
import { webglImports } from './webgl.js';

export interface AssetsOptions {
  /** The folder that the game's own files are fetched from, and that no script may reach out of. */
  root?: string | URL;
  /** Takes the place of `root`, to serve files from an archive, say. */
  read?: Reader;
  /** As for `setFileList`. */
  files?: readonly string[];
  /** By default they go to the console. */
  onWarning?: (warning: Diagnostic) => void;
}

type PictureName = 'sprite' | 'damage' | 'hulk';
export type HullOptions = Given<Omit<HullDef, PictureName>> & Partial<Record<PictureName, Picture>>;

let lastHost = 0;

/** Hulls and effects, loaded once and shared by any number of worlds and renderers. */
export class Assets extends Resource {
  readonly kind = 'Assets';
  /** @internal What goes when these do. */
  readonly owned = new Set<{ destroy(): void } | Hull | Effect>();
  readonly #host = ++lastHost;
  readonly #files: Files;
  #lastLoad: Promise<unknown> = Promise.resolve();

  /** The first call also fetches the engine. */
  static async create(options: AssetsOptions = {}): Promise<Assets> {
    await loadEngine(webglImports);
    return new Assets(options);
  }

  private constructor({ root, read, files, onWarning }: AssetsOptions) {
    super();
    this.#files = new Files(read ?? (root === undefined ? undefined : folderReader(root)));
    hosts.set(this.#host, {
      open: path => this.#files.open(path),
      warn: onWarning ?? (warning => { console.warn(describe(warning)); }),
    });
    this.adopt(call(() => Number(wasm.web_create_assets(this.#host))));
    if (files) this.setFileList(files);
  }

  /** A stock name such as "cruiser", a path, or options. With a `sprite` and no script, it dies as "generic". */
  async loadHull(source: string | HullOptions): Promise<Hull> {
    if (typeof source === 'string') return this.#load(Hull, () => c.hullLoad(this, source));
    const [sprite, damage, hulk] = await Promise.all([source.sprite, source.damage, source.hulk].map(async each => each && pixelsOf(each)));
    const path = source.path ?? (source.text === undefined && sprite ? 'generic' : undefined);
    const def = withDefaults(c.defaultHullDef(), { ...source, path, sprite, damage, hulk });
    return this.#load(Hull, () => c.hullCreate(this, def));
  }

  /** A name such as "flak", a path, or options. */
  async loadEffect(source: string | Given<EffectDef>): Promise<Effect> {
    if (typeof source === 'string') return this.#load(Effect, () => c.effectLoad(this, source));
    const def = withDefaults(c.defaultEffectDef(), source);
    return this.#load(Effect, () => c.effectCreate(this, def));
  }

  /** Hands over a file, or with no contents takes it back. What is loaded already changes at the next `reload`. */
  setFile(path: string, contents?: string | Uint8Array): void {
    if (contents === undefined) this.#files.given.delete(path);
    else this.#files.given.set(path, typeof contents === 'string' ? new TextEncoder().encode(contents) : new Uint8Array(contents));
  }

  /** Says which files there are. No other is then asked for, and names are found in any folder and letter case. */
  setFileList(paths: readonly string[]): void {
    c.assetsSetFileList(this, paths, paths.length);
    this.#files.listed = new Set(paths.map(path => path.replaceAll('\\', '/').replace(/^\.\//, '')));
  }

  /** Names a picture, which any `texture` key may then give in place of a file. With none, forgets the name. */
  async setPicture(name: string, picture?: Picture): Promise<void> {
    c.assetsSetPixels(this, name, picture && (await pixelsOf(picture)));
  }

  /** Fetches the game's files again, and rebuilds what changed. What is broken throws, and keeps its last good version. */
  reload(): Promise<ReloadResult['reloaded']> {
    return this.#inTurn(async () => {
      let reloaded = 0;
      await this.#files.refresh();
      await this.#settle(() => (reloaded = Math.max(reloaded, c.assetsReload(this).reloaded)));
      return reloaded;
    });
  }

  /** Frees what is unloaded and now in no world. Returns how many hulls and effects are still waiting. */
  collect(): number {
    return c.assetsCollect(this);
  }

  /** The names of the stock hulls or effects. */
  stockNames(kind: AssetKind): string[] {
    const names = [];
    for (let name; (name = c.stockName(kind, names.length)); ) names.push(name);
    return names;
  }

  /** Reads a message from `encodeDeath`. Its hull must be loaded under the same name. */
  decodeDeath(message: Uint8Array): Death {
    const death = {} as Death;
    c.deathDecode(this, message, death);
    return death;
  }

  /** Also destroys its worlds and renderers. */
  destroy(): void {
    if (!this.isLive) return;
    for (const each of this.owned) {
      if ('destroy' in each) each.destroy();
      else each.adopt(0);
    }
    c.assetsDestroy(this);
    hosts.delete(this.#host);
    this.adopt(0);
  }

  // One at a time, so that none sees what another has made from too few files.
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastLoad.then(work);
    this.#lastLoad = result.catch(() => undefined);
    return result;
  }

  async #settle<T>(attempt: () => T, undo?: (result: T) => void): Promise<T> {
    for (;;) {
      const [result, report] = hold(attempt);
      let isFinal = false;
      try {
        isFinal = !(await this.#files.fetchLacking());
      } finally {
        if (!isFinal) undo?.(result);
      }
      if (!isFinal) continue;
      deliver(report);
      return result;
    }
  }

  #load<T extends Hull | Effect>(Kind: new (assets: Assets) => T, load: () => number): Promise<T> {
    const attempt = (): T | undefined => {
      const pointer = load();
      const loaded = pointer ? ((Resource.at(pointer) as T | undefined) ?? (new Kind(this).adopt(pointer) as T)) : undefined;
      if (loaded) this.owned.add(loaded);
      return loaded;
    };
    return this.#inTurn(() => this.#settle(attempt, early => early?.unload())) as Promise<T>;
  }
}

/** A ship's pictures and the script of its death. */
export class Hull extends Resource {
  readonly kind = 'Hull';

  /** @internal */
  constructor(readonly assets: Assets) {
    super();
  }

  /** It measures the sprite and the script, so keep the answer. */
  getInfo(): HullInfo {
    return c.hullGetInfo(this);
  }

  /** Undoes every load of it. Its ships play on to their end. */
  unload(): void {
    if (this.assets.owned.delete(this) && this.isLive) c.hullUnload(this.assets, this);
    this.adopt(0);
  }
}

export class Effect extends Resource {
  readonly kind = 'Effect';

  /** @internal */
  constructor(readonly assets: Assets) {
    super();
  }

  /** An endless one has a `durationMs` of Infinity. */
  getInfo(): EffectInfo {
    return c.effectGetInfo(this);
  }

  /** The values that the game may set while it plays. */
  getInputs(): InputInfo[] {
    const inputs: InputInfo[] = [];
    for (let input; c.effectGetInput(this, inputs.length, (input = {} as InputInfo)); ) inputs.push(input);
    return inputs;
  }

  /** Undoes every load of it. Its instances play on to their end. */
  unload(): void {
    if (this.assets.owned.delete(this) && this.isLive) c.effectUnload(this.assets, this);
    this.adopt(0);
  }
}
