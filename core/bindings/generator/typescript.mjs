import { camel, pascal, respell } from './header.mjs';

/** Each scalar's type, and what marshals it. */
const scalars = {
  bool: ['boolean', 'bool'],
  int32_t: ['number', 'int32'],
  uint32_t: ['number', 'uint32'],
  uint64_t: ['number', 'objectId'],
  double: ['number', 'double'],
  text: ['string', 'text'],
  address: ['number', 'uint32'],
  bytes: ['number', 'uint32'],
};
const names = { event: 'CameraEvent', line: 'DebugLine', modifier: 'ModifierOptions' };

export function typescript(header) {
  const scalar = (type) => scalars[header.handles.has(type) ? 'address' : type];
  const typeName = (type) => scalar(type)?.[0] ?? names[type] ?? pascal(type);
  const marshaler = (type) => (scalar(type) ? `marshal.${scalar(type)[1]}` : camel(type));

  function comment({ doc }, indent = '') {
    const text = respell(header, doc, { constant: (_, name) => `\`${camel(name)}\``, type: typeName, name: camel });
    if (text.length < 2) return text.map((line) => `${indent}/** ${line} */`);
    const fence = text.some((line) => line.includes('   ')) ? ['```text'] : [];
    return ['/**', ...[...fence, ...text, ...fence.map(() => '```')].map((line) => ` * ${line}`), ' */'].map(
      (line) => indent + line,
    );
  }

  function enumeration(type) {
    const members = type.members.map(({ name }) => `'${camel(name)}'`);
    const notes = type.members.flatMap(({ name, doc }) => doc.map((line) => `- \`${camel(name)}\`: ${line}`));
    return [
      ...comment({ doc: [...type.doc, ...notes] }),
      `export type ${typeName(type.name)} = ${members.join(' | ')};`,
      `export const ${camel(type.name)} = marshal.choice<${typeName(type.name)}>(${members.join(', ')});`,
    ];
  }

  function struct(type) {
    const fields = type.fields.map((field) => (field.stars ? { ...field, type: 'address' } : field));
    const declared = ({ type, length }) =>
      length ? `[${Array(length).fill(typeName(type)).join(', ')}]` : typeName(type);
    const stored = ({ type, length }) => (length ? `marshal.tuple(${marshaler(type)}, ${length})` : marshaler(type));
    return [
      ...comment(type),
      `export interface ${typeName(type.name)} {`,
      ...fields
        .filter(({ name }) => !/^(size|reserved)$/.test(name))
        .flatMap((field) => [...comment(field, '  '), `  ${camel(field.name)}: ${declared(field)};`]),
      '}',
      `export const ${camel(type.name)} = marshal.struct<${typeName(type.name)}>('${type.name}', {`,
      ...fields.map((field) => `  ${camel(field.name)}: ${stored(field)},`),
      '});',
    ];
  }

  // WebAssembly passes a callback numbers and addresses.
  function callback({ name, result, parameters }) {
    const list = parameters.map((each) => `${camel(each.name)}: number`).join(', ');
    return [`export type ${pascal(name)} = (${list}) => ${result === 'void' ? 'void' : 'number'};`];
  }

  // The runtime refuses a null pointer where it needs a value, so here each may be null.
  const argument = ({ role, type }) =>
    ({
      address: marshaler('address'),
      bytes: 'marshal.bytes',
      in: `marshal.optional(marshal.byPointer(${marshaler(type)}))`,
      value: type === 'text' ? 'marshal.optional(marshal.text)' : marshaler(type),
    })[role];

  function binder(result, outputs) {
    if (result === 'text') return ['phrase'];
    if (outputs.length === 0) return ['command'];
    if (outputs.length === 1 || outputs[0].role === 'list')
      return [outputs[0].role === 'list' ? 'list' : 'query', marshaler(outputs[0].type)];
    return ['queries', `{ ${outputs.map(({ name, type }) => `${camel(name)}: ${marshaler(type)}`).join(', ')} }`];
  }

  function call({ name, result, parameters }) {
    const split = [...parameters, { role: 'out' }].findIndex(({ role }) => role === 'out' || role === 'list');
    const [how, ...outputs] = binder(result, parameters.slice(split));
    const values = [`'${name}'`, ...outputs, ...parameters.slice(0, split).map(argument)];
    return `export const ${camel(name.replace(/^camera_/, ''))} = bind.${how}(${values.join(', ')});`;
  }

  const all = (kind) => [...header[kind].values()];
  const groups = [...all('enums').map(enumeration), ...all('structs').map(struct), ...all('callbacks').map(callback)];
  return [
    '// Generated from jibarm.h, by `core/bindings/run generate`.',
    "import { binder } from './bind.js';",
    "import * as marshal from './marshal.js';",
    ...groups.flatMap((group) => ['', ...group]),
    '',
    ...all('constants').flatMap(({ numbers }) =>
      numbers.map(({ name, value }) => `export const ${camel(name)} = ${value};`),
    ),
    '',
    'const bind = binder(status.names);',
    // The marshalers call the init functions themselves.
    ...all('functions')
      .filter(({ name }) => !name.endsWith('_init'))
      .map(call),
  ];
}
