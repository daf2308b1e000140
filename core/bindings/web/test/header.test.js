import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { checkEnums, checkFunctions, checkStructs, header } from '../../../../tests/bindings/support/header.mjs';
import { signatures } from '../dist/native/bind.js';
import * as calls from '../dist/native/calls.js';
import * as enums from '../dist/native/enums.js';
import * as structs from '../dist/native/structs.js';

const dist = new URL('../dist/', import.meta.url);
const scriptsIn = (folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith('.js'))
    .map((file) => readFileSync(new URL(file, folder), 'utf8'))
    .join('');

test('the module exports every function, and imports no more than the loader gives', () => {
  const module = new WebAssembly.Module(readFileSync(new URL('jibarm.wasm', dist)));
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  assert.deepEqual(new Set(exported.filter((name) => name.startsWith('jibarm_'))), new Set(header.functions.keys()));
  for (const { name } of WebAssembly.Module.imports(module))
    assert.match(name, /^(host(Sweep|Overlap)|fd_(close|seek|write))$/);
});

test('every function is bound, with its types', () => {
  const inits = Object.values(structs)
    .filter(({ fields, c }) => fields[0].name === 'size' && c !== 'hit')
    .map(({ c }) => [`jibarm_${c}_init`, [`${c}*`, 'int32']]);
  const direct = [
    ...(scriptsIn(dist) + scriptsIn(new URL('native/', dist))).matchAll(/exported\('(jibarm_\w+)'\)\((\w*)\)/g),
  ];
  checkFunctions([...signatures, ...inits, ...direct.map(([, name, argument]) => [name, argument ? ['int32'] : []])]);
});

test('the public classes reach every bound function', () => {
  const source = scriptsIn(dist);
  for (const name of Object.keys(calls)) assert.match(source, new RegExp(`calls\\.${name}\\b`), name);
});

test('every struct is laid out as the compiler has it', () => {
  const described = Object.values(structs).map(({ c, size, fields }) => ({
    name: c,
    size,
    fields: fields.map(({ name, offset, type }) => ({ name, offset, type: type.c })),
  }));
  checkStructs(described, 'clang-22', ['--target=wasm32', '-ffreestanding']);
});

test('every constant has its value', () => {
  const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  checkEnums(
    Object.entries(enums).map(([name, { names }]) => [snakeCase(name), names.map((member, value) => [member, value])]),
  );
});
