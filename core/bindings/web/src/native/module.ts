// The one WebAssembly instance, and its memory.
import { JibarmError } from '../error.js';

export type NativeFunction = (...values: (number | bigint)[]) => number;

let instance: WebAssembly.Instance | undefined;
let buffer = new ArrayBuffer(0);
let data = new DataView(buffer);
const temporaries: number[] = [];

export async function instantiate(source: BufferSource | WebAssembly.Module, host: WebAssembly.ModuleImports) {
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  // The C library imports these to print why it aborts. The runtime has no files.
  const noSuchFile = () => 8;
  const wasi = { fd_close: noSuchFile, fd_seek: noSuchFile, fd_write: noSuchFile };
  instance = await WebAssembly.instantiate(module, { env: host, wasi_snapshot_preview1: wasi });
  exported('_initialize')();
}

function exports(): WebAssembly.Exports {
  if (!instance) throw new JibarmError('state', 'Jibarm is not loaded yet: await init() first');
  return instance.exports;
}

export function exported(name: string): NativeFunction {
  return exports()[name] as NativeFunction;
}

/** Growing the memory empties every view of it, so ask again after any call. */
export function memory(): DataView {
  if (buffer.byteLength === 0) data = new DataView((buffer = (exports().memory as WebAssembly.Memory).buffer));
  return data;
}

/** Memory that lasts until the enclosing `withTemporaries` ends. */
export function temporary(size: number): number {
  const address = size < 2 ** 31 ? exported('malloc')(Math.max(size, 1)) >>> 0 : 0;
  if (!address) throw new JibarmError('full', `there is no memory left for ${size} bytes`);
  temporaries.push(address);
  return address;
}

export function withTemporaries<T>(body: () => T): T {
  const mark = temporaries.length;
  try {
    return body();
  } finally {
    for (const address of temporaries.splice(mark)) exported('free')(address);
  }
}

/** A temporary copy, with a zero after it. */
export function copyIn(bytes: Uint8Array): number {
  const address = temporary(bytes.length + 1);
  new Uint8Array(memory().buffer).set(bytes, address);
  memory().setUint8(address + bytes.length, 0);
  return address;
}

export function copyOut(address: number, length: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory().buffer, address, length).slice();
}

const decoder = new TextDecoder();

export function textAt(address: number): string {
  const bytes = new Uint8Array(memory().buffer, address >>> 0);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}
