// The one WebAssembly instance, its memory, and what it has to say.
import { download } from './download.js';
import type { Name } from './generated/c.js';

export interface Diagnostic {
  severity: 'warning' | 'error';
  /** Empty when no file is at fault. */
  file: string;
  /** From 1, or 0 for the file as a whole. */
  line: number;
  /** It quotes files as they are, so show it as text and not as HTML. */
  text: string;
}

export function describe({ file, line, text }: Diagnostic): string {
  return file ? `${file}${line ? `:${String(line)}` : ''}: ${text}` : text;
}

/** What the engine refused. `file` and `line` are those of the first error. */
export class BrisanceError extends Error {
  override name = 'BrisanceError';
  readonly file: string;
  readonly line: number;
  /** Every error and warning of the call. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(cause: string | readonly Diagnostic[]) {
    const all = typeof cause === 'string' ? [{ severity: 'error' as const, file: '', line: 0, text: cause }] : cause;
    const errors = all.filter(each => each.severity === 'error');
    super(errors.map(describe).join('\n'));
    this.file = errors[0]?.file ?? '';
    this.line = errors[0]?.line ?? 0;
    this.diagnostics = all;
  }
}

/** What stands behind one set of assets. */
export interface Host {
  open(path: string): Uint8Array | undefined;
  warn(warning: Diagnostic): void;
}

export interface Report {
  host?: Host;
  diagnostics: Diagnostic[];
}

export type Raw = number | bigint;
type Exports = Record<Name | 'web_create_assets' | 'web_create_renderer' | 'calloc' | 'free', (...raw: Raw[]) => Raw>;

export let wasm = new Proxy({} as Exports, {
  get() {
    throw new BrisanceError('the engine is not loaded yet: await Assets.create() first');
  },
});

// Both are replaced whenever the memory grows, so allocate before naming them.
export let heap: Uint8Array<ArrayBuffer>;
export let view: DataView;

export const hosts = new Map<number, Host>();
let report: Report = { diagnostics: [] };

/** What has been logged since the last time. */
export function takeReport(): Report {
  const taken = report;
  report = { diagnostics: [] };
  return taken;
}

/** Throws its errors, or else hands over its warnings. */
export function deliver({ host, diagnostics }: Report): void {
  if (diagnostics.some(each => each.severity === 'error')) throw new BrisanceError(diagnostics);
  for (const warning of diagnostics) host?.warn(warning);
}

export function allocate(size: number): number {
  const at = size < 2 ** 31 ? Number(wasm.calloc(size || 1, 1)) : 0;
  if (!at) throw new BrisanceError('out of memory');
  return at;
}

const decoder = new TextDecoder();
export const readText = (at: number): string => decoder.decode(heap.subarray(at, heap.indexOf(0, at)));

function openFile(user: number, path: number, sizeAt: number): number {
  const contents = hosts.get(user)?.open(readText(path));
  const at = contents ? Number(wasm.calloc(contents.length || 1, 1)) : 0;
  if (!contents || !at) return 0;
  heap.set(contents, at);
  view.setUint32(sizeAt, contents.length, true);
  return at;
}

function log(user: number, isError: number, file: number, line: number, text: number): void {
  report.host = hosts.get(user);
  report.diagnostics.push({ severity: isError ? 'error' : 'warning', file: readText(file), line, text: readText(text) });
}

async function instantiate(graphics: WebAssembly.ModuleImports): Promise<void> {
  const url = new URL('./brisance.wasm?no-inline', import.meta.url);
  const code = await download(url);
  if (!code) {
    const cure = url.pathname.includes('/.vite/') ? ": give Vite optimizeDeps: { exclude: ['brisance'] }" : '';
    throw new BrisanceError(`the engine is not at ${url.href}${cure}`);
  }
  const onGrowth = (): void => {
    const { buffer } = instance.exports.memory as WebAssembly.Memory;
    heap = new Uint8Array(buffer);
    view = new DataView(buffer);
  };
  const module = await WebAssembly.compile(code);
  // The library links the calls of a disk, and makes none of them when it has a reader.
  const system = Object.fromEntries(WebAssembly.Module.imports(module)
    .filter(each => each.module !== 'env' || each.name.startsWith('__syscall'))
    .map(({ name }) => [name, () => { throw new BrisanceError(`the engine has failed, and called ${name}`); }]));
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: system,
    env: {
      ...system,
      ...graphics,
      host_log: log,
      host_open: openFile,
      host_close: (at: number) => wasm.free(at),
      emscripten_notify_memory_growth: onGrowth,
    },
  });
  onGrowth();
  (instance.exports._initialize as () => void)();
  wasm = instance.exports as unknown as Exports;
}

let loading: Promise<void> | undefined;

/** After a failure, the next call tries again. */
export function loadEngine(graphics: WebAssembly.ModuleImports): Promise<void> {
  return (loading ??= instantiate(graphics).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}
