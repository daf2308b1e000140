// How JavaScript values become the C API's arguments and structs, and back.
import { JibarmError } from '../error.js';
import { copyIn, exported, memory, temporary, textAt } from './module.js';

export interface Argument<T> {
  /** The C type, without its prefix. Tests compare it with the header. */
  readonly c: string;
  pass(value: T): number | bigint;
}

export interface Stored<T> {
  readonly c: string;
  readonly size: number;
  readonly alignment: number;
  read(address: number): T;
  write(address: number, value: T): void;
  /** Readies memory for the runtime to fill. */
  prepare?(address: number): void;
}

type Scalar<T, Passed = number> = Stored<T> & { pass(value: T): Passed };

function refuse(value: unknown, wanted: string): never {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new JibarmError('argument', `${shown} is not ${wanted}`);
}

function word<T>(c: string, pass: (value: T) => number, convert: (stored: number) => T): Scalar<T> {
  return {
    c,
    size: 4,
    alignment: 4,
    pass,
    read: (address) => convert(memory().getUint32(address, true)),
    write(address, value) {
      const stored = pass(value);
      memory().setUint32(address, stored, true);
    },
  };
}

function whole(value: number, limit: number): number {
  return Number.isInteger(value) && value >= 0 && value <= limit
    ? value
    : refuse(value, `a whole number up to ${limit}`);
}

export const uint32 = word<number>('int32', (value) => whole(value, 2 ** 32 - 1), Number);
export const bool = word<boolean>('int32', (value) => (value ? 1 : 0), Boolean);
export const pointer: Scalar<number> = { ...uint32, c: 'pointer' };

export const double: Scalar<number> = {
  c: 'double',
  size: 8,
  alignment: 8,
  pass: (value) => (typeof value === 'number' ? value : refuse(value, 'a number')),
  read: (address) => memory().getFloat64(address, true),
  write: (address, value) => memory().setFloat64(address, double.pass(value), true),
};

export const objectId: Scalar<number, bigint> = {
  c: 'int64',
  size: 8,
  alignment: 8,
  read: (address) => Number(memory().getBigUint64(address, true)),
  pass: (value) => BigInt(whole(value, Number.MAX_SAFE_INTEGER)),
  write: (address, value) => memory().setBigUint64(address, objectId.pass(value), true),
};

const encoder = new TextEncoder();

export function utf8(value: string): Uint8Array {
  return typeof value === 'string' ? encoder.encode(value) : refuse(value, 'a string');
}

export const text = word<string>('char*', (value) => copyIn(utf8(value)), textAt);
export const bytes: Argument<Uint8Array> = { c: 'char*', pass: copyIn };

export function choice<T extends string>(...names: T[]): Scalar<T> & { readonly names: readonly T[] } {
  const indexOf = (name: T) =>
    names.includes(name) ? names.indexOf(name) : refuse(name, `one of ${names.join(', ')}`);
  return { ...word('int32', indexOf, (index) => names[index] as T), names };
}

export function optional<T>(argument: Argument<T>): Argument<T | null | undefined> {
  return { c: argument.c, pass: (value) => (value === undefined || value === null ? 0 : argument.pass(value)) };
}

export function readList<T>(item: Stored<T>, address: number, length: number): T[] {
  const items = [];
  for (let i = 0; i < length; ++i) items.push(item.read(address + i * item.size));
  return items;
}

export function four<T>(item: Stored<T>): Stored<[T, T, T, T]> {
  return {
    c: `${item.c}[4]`,
    size: 4 * item.size,
    alignment: item.alignment,
    read: (address) => readList(item, address, 4) as [T, T, T, T],
    write: (address, items) => items.forEach((value, i) => item.write(address + i * item.size, value)),
  };
}

export interface Struct<T> extends Stored<T> {
  readonly fields: readonly { name: string; offset: number; type: Stored<unknown> }[];
}

type Fields<T> = { [Name in keyof T]-?: Stored<Exclude<T[Name], undefined>> } & {
  size?: Stored<number>;
  reserved?: Stored<number>;
};

/**
 * Lays fields out as C does. A struct that begins with `size` has defaults, so its fields may be left out when it is
 * written.
 */
export function struct<T extends object>(c: string, types: Fields<T>): Struct<T> {
  const roundUp = (offset: number, alignment: number) => Math.ceil(offset / alignment) * alignment;
  let end = 0;
  const fields = Object.entries(types as Record<string, Stored<unknown>>).map(([name, type]) => {
    const offset = roundUp(end, type.alignment);
    end = offset + type.size;
    return { name, offset, type };
  });
  const alignment = Math.max(...fields.map(({ type }) => type.alignment));
  const size = roundUp(end, alignment);
  const shown = fields.filter(({ name }) => name !== 'size' && name !== 'reserved');
  const hasDefaults = 'size' in types;

  return {
    c,
    size,
    alignment,
    fields,
    prepare(address) {
      if (hasDefaults) exported(`jibarm_${c}_init`)(address, size);
    },
    read(address) {
      const value: Record<string, unknown> = {};
      for (const { name, offset, type } of shown) value[name] = type.read(address + offset);
      return value as T;
    },
    write(address, value) {
      if (typeof value !== 'object' || value === null) refuse(value, `a ${c}`);
      for (const { name, offset, type } of shown) {
        const part = (value as Record<string, unknown>)[name];
        try {
          if (part !== undefined || !hasDefaults) type.write(address + offset, part);
        } catch (error) {
          throw error instanceof JibarmError ? new JibarmError(error.code, `${name}: ${error.message}`) : error;
        }
      }
    },
  };
}

export function allocate<T>(type: Stored<T>): number {
  const address = temporary(type.size);
  type.prepare?.(address);
  return address;
}

export function byPointer<T>(type: Stored<T>): Argument<T> {
  return {
    c: `${type.c}*`,
    pass(value) {
      const address = allocate(type);
      type.write(address, value);
      return address;
    },
  };
}
