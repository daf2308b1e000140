import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const build = resolve(root, process.env.JIBARM_BUILD ?? 'build/release');

/** Gives what a program printed, and fails unless it succeeded. */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28, timeout: 600_000, ...options });
  assert.equal(
    result.status,
    0,
    `${program} ${args.join(' ')}\n${result.error ?? result.stdout.slice(-4000)}\n${result.stderr}`,
  );
  return result.stdout;
}

export const jibarm = (...args) => run(join(build, 'bin/jibarm'), args);

const temporaryFolders = [];
process.on('exit', () => temporaryFolders.forEach((folder) => rmSync(folder, { recursive: true })));

export function temporaryFolder() {
  temporaryFolders.push(mkdtempSync(join(tmpdir(), 'jibarm-')));
  return temporaryFolders.at(-1);
}

/** A new project from a template, exported to its folder `export`. */
export function newProject(template) {
  const project = join(temporaryFolder(), 'game');
  jibarm('new', project, '--template', template);
  jibarm('export', project, '-o', join(project, 'export'));
  return project;
}

/** The conformance project with the sample course, exported likewise. */
export function conformanceProject() {
  const project = temporaryFolder();
  cpSync(join(root, 'tests/bindings/conformance/project'), project, { recursive: true });
  cpSync(join(newProject('shooter'), 'levels'), join(project, 'levels'), {
    recursive: true,
    filter: (file) => !file.endsWith('.json'),
  });
  jibarm('export', project, '-o', join(project, 'export'));
  return project;
}

/** The rows of `jibarm simulate`, by column name. */
export function simulate(project, ...args) {
  const [names, ...rows] = jibarm('simulate', project, ...args)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) =>
    Object.fromEntries(names.map((name, i) => [name, name === 'mode' ? row[i] : Number(row[i])])),
  );
}
