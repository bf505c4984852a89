// Carries values in and out of the engine. generated/c.ts builds each struct and function from these.
import { allocate, BrisanceError, deliver, heap, readText, takeReport, view, wasm } from './engine.js';
import type { Raw, Report } from './engine.js';
import type { Color, Pose, Vec2 } from './generated/types.js';
import { Resource } from './resource.js';
import type { Handle, HandleKind } from './resource.js';
import type { World } from './world.js';

/** 64 bits. They come back as a number whenever one holds them exactly. */
export type Bits = number | bigint;

/** 0xRRGGBB, or sRGB from 0 to 1. */
export type Tint = number | (Omit<Color, 'a'> & { a?: number });

/** A value as the caller may give it: what is left out of a struct is zero, or its default. */
export type Given<T> = T extends Color ? Tint
  : T extends Pose ? Partial<Pose>
  : T extends Vec2 | Resource | Handle | Uint8Array ? T
  : T extends object ? { [K in keyof T]?: Given<T[K]> }
  : T;

interface Codec<T> {
  size: number;
  read(at: number): T;
  write(at: number, value: T): void;
}

/** One that can also be an argument or a result. */
interface Scalar<T> extends Codec<T> {
  lift(raw: Raw): T;
  lower(value: T | undefined): Raw;
}

// ---- Calls

const borrowed: number[] = [];
const updates: (() => void)[] = [];
let worldOfCall: World | undefined;
let isHeld = false;

function borrow(size: number): number {
  const at = allocate(size);
  borrowed.push(at);
  return at;
}

/** Makes one call of the engine, and throws what it refuses. Handles that come back are those of `world`. */
export function call<T>(body: () => T, world?: World): T {
  let result: T;
  worldOfCall = world;
  try {
    result = body();
    for (const update of updates) update();
  } finally {
    for (const at of borrowed) wasm.free(at);
    borrowed.length = updates.length = 0;
    worldOfCall = undefined;
  }
  if (!isHeld) deliver(takeReport());
  return result;
}

/** Returns what the calls log, in place of throwing it. */
export function hold<T>(calls: () => T): [T, Report] {
  isHeld = true;
  try {
    return [calls(), takeReport()];
  } finally {
    isHeld = false;
    takeReport();
  }
}

/** A def from its defaults and the caller's options. A misspelt option is an error. */
export function withDefaults<T extends object>(defaults: T, options: object): Given<T> {
  for (const [name, value] of Object.entries(options)) {
    if (!(name in defaults)) throw new TypeError(`"${name}" is not one of: ${Object.keys(defaults).join(', ')}`);
    if (value !== undefined) Object.assign(defaults, { [name]: value as unknown });
  }
  return defaults as Given<T>;
}

// ---- Scalars

type Stored = 'Uint8' | 'Int32' | 'Uint32' | 'Float32' | 'Float64' | 'BigInt64' | 'BigUint64';

function scalar<T>(stored: Stored, lift: (raw: Raw) => T, lower: (value: T) => Raw): Scalar<T> {
  const [get, set] = [`get${stored}`, `set${stored}`] as const;
  return {
    size: Number(/\d+/.exec(stored)) / 8,
    lift,
    lower,
    read: at => lift(view[get](at, true)),
    write(at, value) {
      const raw = lower(value);
      view[set](at, raw as never, true);
    },
  };
}

function whole(value: number): bigint {
  if (!(Math.abs(value) < 2 ** 63)) throw new BrisanceError(`a time or a count cannot be ${String(value)}`);
  return BigInt(Math.round(value));
}

const ENDLESS = 2n ** 63n - 1n;
const encoder = new TextEncoder();

function lowerBytes(bytes: Uint8Array | undefined, spare = 0): number {
  if (bytes === undefined) return 0;
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) throw new TypeError('bytes must be a Uint8Array');
  const at = borrow(bytes.length + spare);
  heap.set(bytes, at);
  return at;
}

function lowerText(text: string | undefined): number {
  if (text === undefined) return 0;
  if (typeof text !== 'string' || text.includes('\0')) throw new TypeError('text must be a string with no NUL in it');
  return lowerBytes(encoder.encode(text), 1);
}

export const bool = scalar<boolean>('Uint8', Boolean, value => (value ? 1 : 0));
export const i32 = scalar<number>('Int32', Number, Number);
export const u32 = scalar<number>('Uint32', raw => Number(raw) >>> 0, Number);
export const f32 = scalar<number>('Float32', Number, Number);
export const f64 = scalar<number>('Float64', Number, Number);
export const i64 = scalar<number>('BigInt64', Number, whole);
export const u64 = scalar<Bits>('BigUint64', raw => {
  const bits = BigInt.asUintN(64, BigInt(raw));
  return bits <= Number.MAX_SAFE_INTEGER ? Number(bits) : bits;
}, BigInt);
export const time = scalar<number>('BigInt64', us => (us === ENDLESS ? Infinity : Number(us) / 1000), ms => whole(ms * 1000));

// A null pointer is undefined. Only a default def has one, and so the types pass over it.
export const text = scalar<string>('Uint32', at => (at ? readText(Number(at)) : undefined) as string, lowerText);
export const bytes = scalar<Uint8Array>('Uint32', () => undefined as never, value => lowerBytes(value));

export function choice<T extends string>(values: Record<T, number>): Scalar<T> {
  const names = Object.keys(values) as T[];
  return scalar<T>('Int32', raw => names.find(name => values[name] === raw) as T, name => {
    if (!names.includes(name)) throw new TypeError(`"${name}" is not one of: ${names.join(', ')}`);
    return values[name];
  });
}

export function mask<T extends string>(values: Record<T, number>): { lower(names: readonly T[]): number } {
  return { lower: names => names.reduce((bits, name) => bits | Number(choice(values).lower(name)), 0) };
}

function check(kind: string, value: unknown): void {
  if ((value as Partial<Handle> | null)?.kind !== kind)
    throw new TypeError(`this needs a ${kind}${value instanceof Promise ? ': await the promise of one' : ''}`);
}

export function resource<T extends Resource>(kind: T['kind']): Scalar<T> {
  return scalar<T>('Uint32', at => Resource.at(Number(at)) as T, (value: T | undefined) => {
    if (value !== undefined) check(kind, value);
    return value?.pointer ?? 0;
  });
}

// ---- Structs and arrays

export function handle<T extends Handle>(kind: HandleKind): Codec<T> {
  return {
    size: 8,
    read: at => worldOfCall?.handle(kind, u32.read(at), u32.read(at + 4)) as unknown as T,
    write(at, value) {
      check(kind, value);
      if (value.world !== worldOfCall) throw new BrisanceError(`this ${kind} belongs to another world`);
      u32.write(at, value.index);
      u32.write(at + 4, value.generation);
    },
  };
}

/** A zeroed handle is none. */
export function optional<T>(codec: Codec<T>): Codec<T | undefined> {
  return { ...codec, read: at => (view.getBigUint64(at) ? codec.read(at) : undefined) };
}

type Fields<T> = { [K in keyof T]: [offset: number, codec: Codec<T[K]>] };

export function struct<T>(size: number, fields: Fields<T>): Codec<T> {
  const names = Object.keys(fields) as (keyof T)[];
  return {
    size,
    read(at) {
      const value = {} as T;
      for (const name of names) value[name] = fields[name][1].read(at + fields[name][0]);
      return value;
    },
    write(at, value) {
      for (const name of names) if (value[name] !== undefined) fields[name][1].write(at + fields[name][0], value[name]);
    },
  };
}

/** One that starts with its own size. */
export function sized<T>(size: number, fields: Fields<T>): Codec<T> {
  const plain = struct(size, fields);
  return {
    ...plain,
    write(at, value) {
      u32.write(at, size);
      plain.write(at, value);
    },
  };
}

export function color<T extends Color>(size: number, fields: Fields<T>): Codec<T> {
  const plain = struct(size, fields);
  return {
    ...plain,
    write(at, value) {
      const tint = value as Tint;
      if (typeof tint === 'string') throw new TypeError('a tint is 0xRRGGBB, or { r, g, b, a } from 0 to 1');
      const channel = (shift: number): number => ((Number(tint) >> shift) & 255) / 255;
      plain.write(at, { a: 1, ...(typeof tint === 'number' ? { r: channel(16), g: channel(8), b: channel(0) } : tint) } as T);
    },
  };
}

export function array<T>(item: Codec<T>, length: number): Codec<T[]> {
  return {
    size: item.size * length,
    read: at => Array.from({ length }, (_, i) => item.read(at + i * item.size)),
    write(at, items) {
      for (const [i, each] of items.slice(0, length).entries()) item.write(at + i * item.size, each);
    },
  };
}

const neverWritten = (): never => {
  throw new TypeError('only the engine writes this');
};

export const chars = (size: number): Codec<string> => ({ size, read: readText, write: neverWritten });

/** A pointer, whose count follows it. */
export function counted<T>(item: Codec<T>): Codec<T[]> {
  return { size: 4, read: at => array(item, i32.read(at + 4)).read(u32.read(at)), write: neverWritten };
}

// ---- Arguments

export function copy<T>(codec: Codec<T>, value: Given<T>): number {
  const at = borrow(codec.size);
  codec.write(at, value as T);
  return at;
}

export const pointer = <T>(codec: Codec<T>, value: Given<T> | undefined): number => (value ? copy(codec, value) : 0);
export const list = <T>(item: Codec<T>, items: readonly Given<T>[]): number => copy(array(item, items.length), items as never);

/** The object takes on what the call leaves in its copy. */
export function updated<T>(codec: Codec<T>, value: Partial<T>): number {
  const at = copy(codec, value as Given<T>);
  updates.push(() => Object.assign(value, codec.read(at)));
  return at;
}

export function ofLength(length: number, message: Uint8Array): Uint8Array {
  if (message.length === length) return message;
  throw new BrisanceError(`this message must be a Uint8Array of ${String(length)} bytes`);
}

// ---- Results

export function result<T>(codec: Codec<T>, fill: (at: number) => unknown): T {
  const at = borrow(codec.size);
  fill(at);
  return codec.read(at);
}

/** Undefined if the call returns false. */
export function message(size: number, fill: (at: number) => Raw): Uint8Array | undefined {
  const at = borrow(size);
  return fill(at) === 0 ? undefined : heap.slice(at, at + size);
}

export function points<T>(item: Codec<T>, most: number, fill: (at: number) => Raw): T[] {
  const at = borrow(most * item.size);
  return array(item, Number(fill(at))).read(at);
}

/** For a call that fills what fits, and returns how many there are. */
export function filled<T>(item: Codec<T>, fill: (at: number, capacity: number) => Raw): T[] {
  const count = Number(fill(0, 0));
  return count ? points(item, count, at => fill(at, count)) : [];
}

export function filledBytes(fill: (at: number, capacity: number) => Raw): Uint8Array {
  const size = Number(fill(0, 0));
  return message(size, at => fill(at, size)) ?? new Uint8Array();
}
