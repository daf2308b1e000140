import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { csharpName } from '../../../core/bindings/generator/csharp.mjs';
import { compileWithMono, runtimes } from '../support/csharp.mjs';
import { checkLayouts, functionsBeyond, header } from '../support/header.mjs';
import { conformanceProject, root, temporaryFolder } from '../support/tools.mjs';

const bundle = join(conformanceProject(), 'export/cameras.json');

for (const { name, skip, run } of runtimes) {
  test(`on ${name}`, { skip }, async (context) => {
    // A runtime looks a native function up as it first calls it, and the loader logs that.
    const logs = temporaryFolder();
    const env = { ...process.env, LD_DEBUG: 'bindings', LD_DEBUG_OUTPUT: join(logs, 'loader') };
    const results = run(['test', bundle], { env }).trim().split('\n');
    assert(results.length > 10);
    for (const [title, result] of results.map((line) => line.split('\t')))
      await context.test(title, () => assert.equal(result, 'ok'));
    await context.test('those tests call every function of jibarm.h', () => {
      const log = readdirSync(logs)
        .map((file) => readFileSync(join(logs, file), 'utf8'))
        .join('');
      assert.deepEqual(functionsBeyond(new Set(log.match(/(?<=symbol `)jibarm_\w+/g))), []);
    });
  });

  test(`on ${name}, every struct is laid out as the C compiler has it`, { skip }, () => {
    const types = [...header.structs.keys()];
    const lines = run(['layout', ...types.map((type) => csharpName(header, type))]).split('\n');
    checkLayouts((type) => lines[types.indexOf(type)].split(' ').slice(1), 'cc');
  });
}

test("the code for Unity and Godot compiles against stand-ins for the engines' types", () => {
  const standIns = join(root, 'tests/bindings/csharp/engines/StandIns.cs');
  for (const symbols of ['UNITY_5_3_OR_NEWER', 'UNITY_5_3_OR_NEWER;UNITY_IOS', 'GODOT'])
    compileWithMono(`-define:${symbols}`, '-target:library', `-out:${temporaryFolder()}/Game.dll`, standIns);
});
