// Answers the runtime's collision queries.
import { JibarmError } from '../error.js';
import type { Collision, Filter, Hit } from '../types.js';
import { objectId, readList } from './marshal.js';
import * as structs from './structs.js';

/** The innermost call on a camera: a callback may use another camera. */
let current: { collision: Collision | null; failure?: { error: unknown } } = { collision: null };

/** Throwing through the runtime would leave the camera half updated, so a callback's error waits until it returns. */
export function withCollision<T>(collision: Collision | null, call: () => T): T {
  const outer = current;
  const inner: typeof current = (current = { collision });
  try {
    const result = call();
    if (inner.failure) throw inner.failure.error;
    return result;
  } finally {
    current = outer;
  }
}

function answer(
  filter: number,
  hit: number,
  ask: (collision: Collision, filter: Filter) => Partial<Hit> | null | undefined,
) {
  if (!current.collision || current.failure) return 0;
  try {
    const { world, characters, skipped, skippedCount } = structs.filter.read(filter >>> 0);
    const found = ask(current.collision, { world, characters, skipped: readList(objectId, skipped, skippedCount) });
    if (found) structs.hit.write(hit >>> 0, found);
    return found ? 1 : 0;
  } catch (error) {
    current.failure = { error };
    return 0;
  }
}

export const callbacks = {
  hostSweep: (_user: number, sweep: number, filter: number, hit: number) =>
    answer(filter, hit, (collision, counted) => {
      const found = collision.sweep(structs.sweep.read(sweep >>> 0), counted);
      // A missing fraction would pass for 0, and pin the camera to its subject.
      if (found && found.fraction === undefined) throw new JibarmError('argument', "a sweep's hit needs a fraction");
      return found;
    }),
  hostOverlap: (_user: number, pyramid: number, filter: number, hit: number) =>
    answer(filter, hit, (collision, counted) => collision.overlap?.(structs.pyramid.read(pyramid >>> 0), counted)),
};
