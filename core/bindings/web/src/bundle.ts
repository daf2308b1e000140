import { JibarmError } from './error.js';
import * as calls from './native/generated.js';
import { Handle } from './native/handle.js';
import { utf8 } from './native/marshal.js';
import type { Mark, NameKind } from './types.js';

const handles = new WeakMap<Bundle, Handle>();

export function handleOf(bundle: Bundle): Handle {
  const handle = handles.get(bundle);
  if (!handle) throw new JibarmError('handle', 'this is no Bundle; make one with new Bundle(text)');
  return handle;
}

/** Comes to own one that the runtime has made. */
export function adoptBundle(made: number): Bundle {
  const bundle = Object.create(Bundle.prototype) as Bundle;
  handles.set(bundle, new Handle(made, calls.bundleDestroy));
  return bundle;
}

/** An exported `cameras.json`, or one exported mode. Any number of cameras may share it. */
export class Bundle {
  /**
   * @param name For messages.
   * @throws {JibarmError} Its message lists the problems, as "name:line:column: error: message [code]".
   */
  constructor(source: string | Uint8Array | ArrayBuffer, name?: string) {
    const bytes =
      source instanceof Uint8Array ? source : source instanceof ArrayBuffer ? new Uint8Array(source) : utf8(source);
    handles.set(this, new Handle(calls.bundleLoad(bytes, bytes.length, name), calls.bundleDestroy));
  }

  get warnings(): string[] {
    return calls.bundleGetWarnings(handleOf(this).value).split('\n').filter(Boolean);
  }

  names(kind: NameKind): string[] {
    return calls.bundleGetNames(handleOf(this).value, kind);
  }

  /** What `setChoice` takes for a parameter. A number has none. */
  choices(parameter: string): string[] {
    return calls.bundleGetChoices(handleOf(this).value, parameter);
  }

  /** How the designer has marked an object, by its name in the mesh of this level, or of the project's own. */
  mark(object: string, level = ''): Mark {
    return calls.bundleGetMark(handleOf(this).value, level, object);
  }

  /** Frees it now, rather than when it is collected. Cameras that use it keep what they need. */
  dispose(): void {
    handleOf(this).dispose();
  }
}
