import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { compileWithMono, runtimes } from '../support/csharp.mjs';
import { conformanceProject, root, temporaryFolder } from '../support/tools.mjs';

const bundle = join(conformanceProject(), 'export/cameras.json');

for (const { name, skip, run } of runtimes) {
  test(`on ${name}`, { skip }, async (context) => {
    const results = run(['test', bundle]).trim().split('\n');
    assert(results.length > 10);
    for (const [title, result] of results.map((line) => line.split('\t')))
      await context.test(title, () => assert.equal(result, 'ok'));
  });
}

test("the code for Unity and Godot compiles against stand-ins for the engines' types", () => {
  const standIns = join(root, 'tests/bindings/csharp/engines/StandIns.cs');
  for (const symbols of ['UNITY_5_3_OR_NEWER', 'UNITY_5_3_OR_NEWER;UNITY_IOS', 'GODOT'])
    compileWithMono(`-define:${symbols}`, '-target:library', `-out:${temporaryFolder()}/Game.dll`, standIns);
});
