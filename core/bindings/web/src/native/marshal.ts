// How JavaScript values become the C API's arguments and structs, and back.
import { JibarmError } from '../error.js';
import { copyIn, exported, memory, temporary, textAt } from './module.js';

export interface Argument<T> {
  pass(value: T): number | bigint;
}

export interface Readable<T> {
  readonly size: number;
  readonly alignment: number;
  read(address: number): T;
  /** Readies memory for the runtime to fill. */
  prepare?(address: number): void;
}

export interface Stored<T> extends Readable<T> {
  write(address: number, value: T): void;
}

type Scalar<T, Passed = number> = Stored<T> & { pass(value: T): Passed };

function refuse(value: unknown, wanted: string): never {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new JibarmError('argument', `${shown} is not ${wanted}`);
}

function word<T>(pass: (value: T) => number, convert: (stored: number) => T): Scalar<T> {
  return {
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

export const uint32 = word<number>((value) => whole(value, 2 ** 32 - 1), Number);
export const int32 = word<number>(
  (value) => (value === (value | 0) ? value : refuse(value, 'a whole number')),
  (stored) => stored | 0,
);
export const bool = word<boolean>((value) => (value ? 1 : 0), Boolean);

export const double: Scalar<number> = {
  size: 8,
  alignment: 8,
  pass: (value) => (typeof value === 'number' ? value : refuse(value, 'a number')),
  read: (address) => memory().getFloat64(address, true),
  write: (address, value) => memory().setFloat64(address, double.pass(value), true),
};

export const objectId: Scalar<number, bigint> = {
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

export const text = word<string>((value) => copyIn(utf8(value)), textAt);
export const bytes: Argument<Uint8Array> = { pass: copyIn };

export function choice<T extends string>(...names: T[]): Scalar<T> & { readonly names: readonly T[] } {
  const indexOf = (name: T) =>
    names.includes(name) ? names.indexOf(name) : refuse(name, `one of ${names.join(', ')}`);
  return { ...word(indexOf, (index) => names[index] as T), names };
}

export function optional<T>(argument: Argument<T>): Argument<T | null | undefined> {
  return { pass: (value) => (value === undefined || value === null ? 0 : argument.pass(value)) };
}

export function readList<T>(item: Readable<T>, address: number, length: number): T[] {
  const items = [];
  for (let i = 0; i < length; ++i) items.push(item.read(address + i * item.size));
  return items;
}

export function tuple<T, Items extends T[]>(item: Stored<T>, length: Items['length']): Stored<Items> {
  return {
    size: length * item.size,
    alignment: item.alignment,
    read: (address) => readList(item, address, length) as Items,
    write: (address, items) => items.forEach((value, i) => item.write(address + i * item.size, value)),
  };
}

export interface Struct<T> extends Stored<T> {
  readonly offsets: readonly number[];
  write(address: number, value: Partial<T>): void;
}

type Fields<T> = { [Name in keyof T]: Stored<T[Name]> } & { size?: Stored<number>; reserved?: Stored<number> };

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
    size,
    alignment,
    offsets: fields.map(({ offset }) => offset),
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

export function allocate<T>(type: Readable<T>): number {
  const address = temporary(type.size);
  type.prepare?.(address);
  return address;
}

export function byPointer<T>(type: Struct<T>): Argument<Partial<T>> {
  return {
    pass(value) {
      const address = allocate(type);
      type.write(address, value);
      return address;
    },
  };
}
