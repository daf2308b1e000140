import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readHeader } from '../../../core/bindings/generator/header.mjs';
import { root, run } from './tools.mjs';

const file = join(root, 'core/bindings/c/include/jibarm/jibarm.h');
export const source = readFileSync(file, 'utf8');
export const header = readHeader(source);

/** Asks a C compiler whether it agrees. `layoutOf` gives a struct's size, and then its fields' offsets. */
export function checkLayouts(layoutOf, compiler, ...options) {
  const claims = [...header.structs.values()].flatMap(({ name, fields }) => {
    const numbers = layoutOf(name);
    assert.equal(numbers.length, fields.length + 1, name);
    return [`sizeof(jibarm_${name})`, ...fields.map((field) => `offsetof(jibarm_${name}, ${field.name})`)].map(
      (measure, i) => `_Static_assert(${measure} == ${numbers[i]}, "${measure}");`,
    );
  });
  const input = ['#include <stddef.h>', source, ...claims].join('\n');
  run(compiler, [...options, '-fsyntax-only', '-xc', '-'], { input });
}

/** The header's functions that are not among these names. */
export const functionsBeyond = (names) =>
  [...header.functions.keys()].map((name) => `jibarm_${name}`).filter((name) => !names.has(name));
