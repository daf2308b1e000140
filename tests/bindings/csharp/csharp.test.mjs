import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { compileWithMono, runtimes } from '../support/csharp.mjs';
import { checkEnums, checkFunctions, checkStructs, header } from '../support/header.mjs';
import { conformanceProject, root, temporaryFolder } from '../support/tools.mjs';

const bundle = join(conformanceProject(), 'export/cameras.json');

/** C# has no array inside a safe struct, so a pyramid's corners are four fields. */
function withArrays({ fields, ...rest }) {
  const corners = fields.filter(({ name }) => /^Base\d$/.test(name));
  if (corners.length === 0) return { fields, ...rest };
  return {
    ...rest,
    fields: [fields[0], { ...corners[0], name: 'base', type: `${corners[0].type}[${corners.length}]` }],
  };
}

for (const { name, skip, run } of runtimes) {
  test(`on ${name}, the binding agrees with the header`, { skip }, () => {
    const { functions, structs, enums } = JSON.parse(run(['describe']));
    checkFunctions(functions);
    checkStructs(structs.map(withArrays), 'cc');
    checkEnums(enums);
  });

  test(`on ${name}`, { skip }, async (context) => {
    const results = run(['test', bundle]).trim().split('\n');
    assert(results.length > 10);
    for (const [title, result] of results.map((line) => line.split('\t')))
      await context.test(title, () => assert.equal(result, 'ok'));
  });
}

test('the public classes reach every function', () => {
  const folder = join(root, 'core/bindings/csharp');
  const files = [...readdirSync(folder).filter((file) => file.endsWith('.cs')), 'Native/Handles.cs'];
  const source = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('');
  for (const name of header.functions.keys()) assert(source.includes(`NativeMethods.${name}(`), name);
});

test("the code for Unity and Godot compiles against stand-ins for the engines' types", () => {
  const standIns = join(root, 'tests/bindings/csharp/engines/StandIns.cs');
  for (const symbols of ['UNITY_5_3_OR_NEWER', 'UNITY_5_3_OR_NEWER;UNITY_IOS', 'GODOT'])
    compileWithMono(`-define:${symbols}`, '-target:library', `-out:${temporaryFolder()}/Game.dll`, standIns);
});
