// The engine reads files at once, and the web gives them later. So a load runs, notes what it lacked, and runs again
// once that has come.
import { download } from './download.js';
import { BrisanceError } from './engine.js';
import { stock } from './generated/stock.js';

const STOCK = 'stock:';
const stockFiles = new Map<string, Uint8Array>();
const stockDownloads = new Map<string, Promise<Uint8Array>>();

/** Gives a file's bytes, or undefined if there is none. */
export type Reader = (path: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined;

function cannotFetch(file: string, cause: unknown): never {
  const text = `cannot be fetched: ${cause instanceof Error ? cause.message : String(cause)}`;
  throw new BrisanceError([{ severity: 'error', file, line: 0, text }]);
}

/** Where a stock file is, such as "hulls/cruiser.png". */
export const stockUrl = (path: string): URL | undefined => (Object.hasOwn(stock, path) ? stock[path]?.() : undefined);

/** A stock file, which is fetched only once. */
export function stockFile(path: string): Promise<Uint8Array> {
  const url = stockUrl(path);
  const coming = stockDownloads.get(path) ?? Promise.resolve(url && download(url))
    .then(bytes => {
      if (!bytes) throw new Error(url ? `it is not at ${url.href}` : 'there is no such stock file');
      stockFiles.set(STOCK + path, bytes);
      return bytes;
    })
    .catch((cause: unknown) => {
      stockDownloads.delete(path);
      return cannotFetch(STOCK + path, cause);
    });
  stockDownloads.set(path, coming);
  return coming;
}

/** Reads from a folder: relative to the page, or in Node to the current folder. */
export function folderReader(folder: string | URL): Reader {
  const scope = globalThis as { document?: Document; location?: Location; process?: { cwd(): string } };
  const here = scope.document?.baseURI ?? scope.location?.href ?? `file://${escape(scope.process?.cwd() ?? '')}/`;
  const root = new URL(folder, here);
  root.pathname = root.pathname.replace(/\/?$/, '/');
  return path => download(new URL(`./${escape(path)}`, root), 'no-cache');
}

const escape = (path: string): string => path.split(/[/\\]/).map(encodeURIComponent).join('/');

export class Files {
  /** Those that the game has handed over. */
  readonly given = new Map<string, Uint8Array>();
  /** If the game has listed its files, the reader is asked for no other. */
  listed?: ReadonlySet<string>;
  readonly #fetched = new Map<string, Uint8Array | undefined>();
  readonly #lacking = new Set<string>();
  readonly #reader?: Reader;

  constructor(reader?: Reader) {
    this.#reader = reader;
  }

  open(path: string): Uint8Array | undefined {
    const found = stockFiles.get(path) ?? this.given.get(path) ?? this.#fetched.get(path);
    const mayExist = path.startsWith(STOCK) || (!this.#fetched.has(path) && this.#reader && (this.listed?.has(path) ?? true));
    if (!found && mayExist) this.#lacking.add(path);
    return found;
  }

  /** Whether anything new came. The game's files go first, since they may take the place of stock ones. */
  async fetchLacking(): Promise<boolean> {
    const lacking = [...this.#lacking];
    this.#lacking.clear();
    const own = await Promise.all(lacking.filter(path => !path.startsWith(STOCK)).map(path => this.#fetch(path)));
    if (own.some(Boolean)) return true;
    const ofStock = lacking.filter(path => path.startsWith(STOCK));
    await Promise.all(ofStock.map(path => stockFile(path.slice(STOCK.length))));
    return ofStock.length > 0;
  }

  /** Asks again for all that has been asked for. */
  async refresh(): Promise<void> {
    await Promise.all([...this.#fetched.keys()].map(path => this.#fetch(path)));
  }

  async #fetch(path: string): Promise<boolean> {
    try {
      this.#fetched.set(path, await this.#reader?.(path));
    } catch (cause) {
      cannotFetch(path, cause);
    }
    return this.#fetched.get(path) !== undefined;
  }
}
