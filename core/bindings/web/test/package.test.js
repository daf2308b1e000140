import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newProject, root, run, temporaryFolder } from '../../../../tests/bindings/support/tools.mjs';

const source = join(root, 'core/bindings/web');

test('the packed package installs, checks types and runs without three.js', () => {
  const cwd = temporaryFolder();
  // Packing would otherwise rebuild what the other tests are using.
  const [packed] = JSON.parse(
    run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', cwd], { cwd: source }),
  );
  for (const { path } of packed.files) assert.match(path, /^(dist\/.*\.(js|d\.ts|wasm|txt)|package\.json|README\.md)$/);
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--offline', '--no-audit', `./${packed.filename}`], { cwd });

  const cameras = JSON.stringify(join(newProject('shooter'), 'export/cameras.json'));
  writeFileSync(
    join(cwd, 'game.ts'),
    `import { readFileSync } from 'node:fs';
     import { Bundle, Camera, init, type View } from 'jibarm';
     await init();
     const camera = new Camera(new Bundle(readFileSync(${cameras}, 'utf8')));
     camera.setSubject({ position: { x: 0, y: 0.9, z: 0 } });
     camera.update(0);
     const view: View = camera.view;
     // @ts-expect-error
     view.rotation.yaw;
     console.log(camera.mode, Math.round(view.horizontalFov));`,
  );
  const modules = join(source, 'node_modules');
  const options = ['--strict', '--module', 'nodenext', '--types', 'node', '--typeRoots', join(modules, '@types')];
  run(join(modules, '.bin/tsc'), [...options, 'game.ts'], { cwd });
  assert.equal(run(process.execPath, ['game.js'], { cwd }), 'shoulder 80\n');
});
