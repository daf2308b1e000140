// Takes the runtime's calls to the game's collision and modifiers.
import { JibarmError } from '../error.js';
import type { Collision, Filter, Hit, ModifierCallbacks } from '../types.js';
import * as native from './generated.js';
import { objectId, readList } from './marshal.js';
import { textAt } from './module.js';

export interface Host {
  readonly collision: Collision | null;
  readonly modifiers: ModifierCallbacks | null;
}

/** The innermost call on a camera: a callback may use another camera. */
let current: { host: Host; failure?: { error: unknown } } | undefined;

/** Throwing through the runtime would leave the camera half updated, so a callback's error waits until it returns. */
export function withHost<T>(host: Host, call: () => T): T {
  const outer = current;
  const inner: typeof current = (current = { host });
  try {
    const result = call();
    if (inner.failure) throw inner.failure.error;
    return result;
  } finally {
    current = outer;
  }
}

function guarded(ask: (host: Host) => unknown): number {
  if (!current || current.failure) return 0;
  try {
    return ask(current.host) === true ? 1 : 0;
  } catch (error) {
    current.failure = { error };
    return 0;
  }
}

function answer(
  filter: number,
  hit: number,
  ask: (collision: Collision, filter: Filter) => Partial<Hit> | null | void,
) {
  return guarded(({ collision }) => {
    const { world, characters, skipped, skippedCount } = native.filter.read(filter >>> 0);
    const found =
      collision && ask(collision, { world, characters, skipped: readList(objectId, skipped, skippedCount) });
    if (found) native.hit.write(hit >>> 0, found);
    return Boolean(found);
  });
}

const hostSweep: native.SweepCallback = (_user, sweep, filter, hit) =>
  answer(filter, hit, (collision, counted) => {
    const found = collision.sweep(native.sweep.read(sweep >>> 0), counted);
    // A missing fraction would pass for 0, and pin the camera to its subject.
    if (found && found.fraction === undefined) throw new JibarmError('argument', "a sweep's hit needs a fraction");
    return found;
  });

const hostOverlap: native.OverlapCallback = (_user, pyramid, filter, hit) =>
  answer(filter, hit, (collision, counted) => collision.overlap?.(native.pyramid.read(pyramid >>> 0), counted));

const hostModifyView: native.ModifyViewCallback = (_user, modifier, strength, dt, address) =>
  guarded(({ modifiers }) => {
    const view = native.modifiedView.read(address >>> 0);
    const skips = modifiers?.modifyView?.(textAt(modifier), strength, dt, view);
    native.modifiedView.write(address >>> 0, view);
    return skips;
  });

const hostModifyLook: native.ModifyLookCallback = (_user, modifier, strength, address) =>
  guarded(({ modifiers }) => {
    const turn = native.angles.read(address >>> 0);
    modifiers?.modifyLook?.(textAt(modifier), strength, turn);
    native.angles.write(address >>> 0, turn);
  });

export const callbacks = { hostSweep, hostOverlap, hostModifyView, hostModifyLook };
