import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { camel, readHeader } from '../../../core/bindings/generator/header.mjs';
import { header, source } from '../support/header.mjs';
import { root, run } from '../support/tools.mjs';

const read = (...path) => readFileSync(join(root, 'core/bindings', ...path), 'utf8');
const written = (...folders) =>
  folders
    .flatMap((folder) => readdirSync(join(root, 'core/bindings', folder)).map((file) => join(folder, file)))
    .filter((file) => /\.(cs|ts)$/.test(file) && !/generated/i.test(file))
    .map((file) => read(file))
    .join('');

test('the C# declarations are those of the present header', () => {
  const fresh = run(process.execPath, [join(root, 'core/bindings/generator/main.mjs'), 'csharp']);
  assert(read('csharp/Generated.cs') === fresh, 'Generated.cs is stale: run `core/bindings/run generate`');
});

test('both bindings wrap every function', () => {
  const [csharp, web] = [written('csharp', 'csharp/Native'), written('web/src', 'web/src/native')];
  const names = [...header.functions.keys()].filter((name) => !name.endsWith('_init'));
  assert(names.includes('camera_update'));
  for (const name of names) {
    assert(new RegExp(`NativeMethods\\.jibarm_${name}\\b`).test(csharp), `C# does not wrap ${name}`);
    const call = new RegExp(`calls\\.${camel(name.replace(/^camera_/, ''))}\\b|'jibarm_${name}'`);
    assert(call.test(web), `TypeScript does not wrap ${name}`);
  }
});

test('what the generator cannot read stops it', () => {
  for (const [declaration, complaint] of [
    ['typedef union jibarm_either { double a; } jibarm_either;', /union/],
    ['typedef struct jibarm_bits\n{\n    uint32_t low : 4;\n} jibarm_bits;', /low : 4/],
    ['typedef int32_t jibarm_flag;\nenum { JIBARM_FLAG_A = 1 };', /out of order/],
    ['enum { JIBARM_LIMIT_A = 1 << 4 };', /1 << 4/],
    ['jibarm_status jibarm_scale(float by);', /float/],
  ])
    assert.throws(() => readHeader(`${source}\n${declaration}\n`), complaint);
});
