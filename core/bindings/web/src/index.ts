import { callbacks } from './native/callbacks.js';
import * as calls from './native/generated.js';
import { instantiate } from './native/module.js';
import type { Angles, Quat, Space } from './types.js';

export { Bundle } from './bundle.js';
export { Camera, type LookInput } from './camera.js';
export { JibarmError } from './error.js';
export type { Link, LinkOptions } from './link.js';
export type * from './types.js';

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/**
 * Loads the runtime; await it before anything else. Once it has succeeded, later calls do nothing.
 * @param source Where `jibarm.wasm` is, or its contents. The default is the file beside this module.
 */
export function init(source: WasmSource = new URL('./jibarm.wasm', import.meta.url)): Promise<void> {
  loading ??= read(source)
    .then((module) => instantiate(module, callbacks))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

async function read(source: WasmSource): Promise<BufferSource | WebAssembly.Module> {
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  if (String(source).startsWith('file:')) {
    // A name in a variable keeps bundlers from looking for this module in a browser build.
    const files = 'node:fs/promises';
    const { readFile } = (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)) as {
      readFile: (url: URL) => Promise<BufferSource>;
    };
    return readFile(new URL(source));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${String(source)}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

/** The runtime's, such as "1.2.3". */
export function version(): string {
  return calls.version();
}

export interface RotationOptions {
  /** The default is `gltf`. */
  space?: Space;
  /** The rotation is a subject's, which in `gltf` faces the other way from a camera. */
  ofSubject?: boolean;
}

export function rotationFromAngles(angles: Angles, { space = 'gltf', ofSubject = false }: RotationOptions = {}): Quat {
  return calls.rotationFromAngles(space, ofSubject, angles);
}

export function rotationToAngles(rotation: Quat, { space = 'gltf', ofSubject = false }: RotationOptions = {}): Angles {
  return calls.rotationToAngles(space, ofSubject, rotation);
}
