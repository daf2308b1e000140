// Reads jibarm.h, and compares a binding's account of itself with it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './tools.mjs';

const include = join(root, 'core/bindings/c/include');
const source = readFileSync(join(include, 'jibarm/jibarm.h'), 'utf8').replace(/\/\*.*?\*\//gs, '');
const all = (pattern) => [...source.matchAll(pattern)].map((match) => match.slice(1));
const words = new Set(['int32_t', 'uint32_t', ...all(/typedef int32_t (\w+);/g).flat()]);

/** "const jibarm_vec3 *a" gives the type "vec3*"; every 32-bit integer is "int32". */
function declared(declaration) {
  const [, base, declarators] = declaration.trim().match(/^(?:const )?(\w+)\s+(.*)$/s);
  const type = words.has(base) ? 'int32' : base === 'uint64_t' ? 'int64' : base.replace('jibarm_', '');
  return declarators.split(',').map((declarator) => {
    const [, stars, name, length] = declarator.trim().match(/^(\**)(\w+)(\[\d+\])?$/);
    return { name, type: type.endsWith('_callback') ? 'void*' : type + stars + (length ?? '') };
  });
}

export const header = {
  functions: new Map(
    all(/^\w[\w ]*[ *](jibarm_\w+)\((.*?)\);/gms).map(([name, list]) => [
      name,
      list === 'void'
        ? []
        : list
            .split(',')
            .flatMap(declared)
            .map(({ type }) => type),
    ]),
  ),
  structs: new Map(
    all(/typedef struct jibarm_(\w+)\s*\{(.*?);\s*\}/gs).map(([name, body]) => [
      name,
      body.split(';').flatMap(declared),
    ]),
  ),
  enums: new Map(
    all(/typedef int32_t jibarm_(\w+);\s*enum \{(.*?)\}/gs).map(([name, body]) => [
      name,
      [...body.matchAll(/JIBARM_(?:[A-Z]+_)?(\w+) = (\d+)/g)].map(([, member, value]) => [
        plain(member),
        Number(value),
      ]),
    ]),
  ),
};

/** A name without its language's spelling. */
export function plain(name) {
  return name.replaceAll('_', '').toLowerCase();
}

/** A binding's "pointer" is an address that it does not follow by type. */
function assertTypes(actual, expected, what) {
  const resolved = actual.map((type, i) =>
    type.startsWith('pointer') && fitsPointer(type, expected[i]) ? expected[i] : type,
  );
  assert.deepEqual(resolved, expected, what);
}

const fitsPointer = (type, expected = '') => expected.endsWith(type.replace('pointer', '*'));

/** @param {[string, string[]][]} functions Each declaration's name and parameter types. */
export function checkFunctions(functions) {
  assert.deepEqual(new Set(functions.map(([name]) => name)), new Set(header.functions.keys()));
  for (const [name, types] of functions) assertTypes(types, header.functions.get(name), name);
}

/** @param {[string, [string, number][]][]} enums */
export function checkEnums(enums) {
  const spelled = enums.map(([name, members]) => [name, members.map(([member, value]) => [plain(member), value])]);
  assert.deepEqual(new Map(spelled), header.enums);
}

/**
 * Names and types are compared here, and sizes and offsets by a C compiler for the binding's platform.
 * @param {{ name: string, size: number, fields: { name: string, type: string, offset: number }[] }[]} structs
 */
export function checkStructs(structs, compiler, flags = []) {
  assert.deepEqual(new Set(structs.map(({ name }) => name)), new Set(header.structs.keys()));
  const claims = structs.flatMap(({ name, size, fields }) => {
    const expected = header.structs.get(name);
    assert.deepEqual(
      fields.map((field) => plain(field.name)),
      expected.map((field) => plain(field.name)),
      name,
    );
    assertTypes(
      fields.map(({ type }) => type),
      expected.map(({ type }) => type),
      name,
    );
    const offsets = fields.map(({ offset }, i) => `offsetof(jibarm_${name}, ${expected[i].name}) == ${offset}`);
    return [`sizeof(jibarm_${name}) == ${size}`, ...offsets];
  });
  const input = [
    '#include <jibarm/jibarm.h>',
    '#include <stddef.h>',
    ...claims.map((claim) => `_Static_assert(${claim}, "${claim}");`),
  ];
  run(compiler, [...flags, '-fsyntax-only', '-I', include, '-x', 'c', '-'], { input: input.join('\n') });
}
