// Reads jibarm.h. A declaration that it does not understand is an error, so that a binding cannot silently lack one.
import assert from 'node:assert/strict';

export const camel = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
export const pascal = (name) => camel(`_${name}`);

const scalars = ['void', 'bool', 'int32_t', 'uint32_t', 'uint64_t', 'double', 'text', 'bytes'];
const comment = String.raw`/\*((?:[^*]|\*(?!/))*)\*/`;
const lines = (text = '') => text.split(/\n +\*/).flatMap((line) => (line.trim() ? line.slice(1).trimEnd() : []));

/** "const jibarm_vec3 *a" gives the type "vec3", with one star. "text" and "bytes" are pointers, with one star less. */
function variable(declaration) {
  const parts = declaration.trim().match(/^(const )?(?:jibarm_)?(\w+) (\**)(\w+)(?:\[(\d+)\])?$/);
  assert(parts, `cannot read "${declaration}"`);
  const [, isConst, type, stars, name, length] = parts;
  const pointer = { char: 'text', uint8_t: 'bytes' }[type];
  assert(!pointer || stars, `cannot read "${declaration}"`);
  if (pointer) return { name, type: pointer, stars: stars.length - 1 };
  return { name, type, stars: stars.length, isConst: Boolean(isConst), length: Number(length ?? 0) };
}

/** Each statement of a body, with the comment above it or at the end of its line. */
function statements(body, end) {
  const pattern = new RegExp(String.raw`\s*(?:${comment})?\s*(\w[^${end}/]*)${end}?(?: *${comment})?\s*`, 'gy');
  assert.equal(body.replace(pattern, ''), '');
  return [...body.matchAll(pattern)].map(([, above, text, after]) => [text.trim(), lines(after ?? above)]);
}

const fields = (body) =>
  statements(body, ';').flatMap(([text, doc]) => {
    const [first, ...others] = text.split(/,\s*/).map((part, i) => (i ? part : variable(part)));
    return [first, ...others.map((name) => ({ ...first, name }))].map((field) => ({ ...field, doc }));
  });

const members = (body) =>
  statements(body, ',').map(([text, doc], index) => {
    const [, constant, name, value] = text.match(/^(JIBARM_(?:[A-Z]+_)?(\w+)) = (\d+)$/) ?? [];
    assert.equal(Number(value), index, `${text} is out of order`);
    return { constant, name, doc };
  });

const numbers = (body) =>
  statements(body, ',').map(([text]) => {
    const [, name, value] = text.match(/^JIBARM_(\w+) = (\d+)$/) ?? assert.fail(`cannot read "${text}"`);
    return { name, value };
  });

/** A parameter's role is `value`, `bytes`, `in` (a constant pointer), `out`, `list` or `address`. */
function parameters(list, handles) {
  return (list === 'void' ? [] : list.split(',').map(variable)).map((each, i, all) => {
    const next = all[i + 1]?.name;
    const stars = each.stars - Number(handles.has(each.type));
    if (each.type === 'void' || each.type.endsWith('_callback')) return { ...each, role: 'address' };
    if (stars === 0)
      return { ...each, role: /^(text|bytes)$/.test(each.type) && next === 'length' ? 'bytes' : 'value' };
    return { ...each, role: next === 'capacity' ? 'list' : each.isConst ? 'in' : 'out' };
  });
}

/** Maps of `handles`, `enums`, `constants`, `structs`, `callbacks` and `functions`, by name without the prefix. */
export function readHeader(source) {
  const header = {
    handles: new Map(),
    enums: new Map(),
    constants: new Map(),
    structs: new Map(),
    callbacks: new Map(),
    functions: new Map(),
  };
  const signature = (result, list) => ({
    result: variable(`${result}result`).type,
    parameters: parameters(list, header.handles),
  });
  const forms = {
    handles: [/typedef struct jibarm_(?<name>\w+) \w+;/, () => ({})],
    enums: [/typedef int32_t jibarm_(?<name>\w+);\nenum \{(?<body>.*?)\};/, ({ body }) => ({ members: members(body) })],
    constants: [/enum \{(?<body> JIBARM_(?<name>[A-Z]+).*?)\};/, ({ body }) => ({ numbers: numbers(body) })],
    structs: [/typedef struct jibarm_(?<name>\w+)\n\{(?<body>.*?)\} \w+;/, ({ body }) => ({ fields: fields(body) })],
    callbacks: [
      /typedef (?<result>\w+ )\(\*jibarm_(?<name>\w+)\)\((?<body>.*?)\);/,
      (m) => signature(m.result, m.body),
    ],
    functions: [
      /(?<result>\w+ |const char \*)jibarm_(?<name>\w+)\((?<body>.*?)\);/,
      (m) => signature(m.result, m.body),
    ],
  };
  let rest = source.replaceAll('\r', '').replace(/^(#.*|extern "C" \{|\}|typedef int32_t jibarm_bool;)$/gm, '');
  for (const [kind, [form, read]] of Object.entries(forms)) {
    rest = rest.replace(new RegExp(`^(?:${comment}\n)?${form.source}`, 'gms'), (_, doc, ...more) => {
      const { name } = more.at(-1);
      header[kind].set(name, { name, doc: lines(doc), ...read(more.at(-1)) });
      return '';
    });
  }
  assert.equal(rest.replace(new RegExp(comment, 'g'), '').trim(), '');
  for (const { fields, parameters } of Object.values(header).flatMap((kind) => [...kind.values()])) {
    for (const { type } of fields ?? parameters ?? [])
      assert(scalars.includes(type) || Object.values(header).some((kind) => kind.has(type)), `${type} is unknown`);
  }
  return header;
}

/** Respells the C names in a comment. `spell` has a function each for a `constant`, a `type` and any other `name`. */
export function respell(header, doc, spell) {
  const constants = [...header.enums.values()].flatMap((type) => type.members.map((member) => [type.name, member]));
  const word = (text) => {
    const [type, member] = constants.find(([, { constant }]) => constant === text) ?? [];
    if (member) return spell.constant(type, member.name);
    const name = text.replace(/^jibarm_/, '');
    return header.structs.has(name) || header.enums.has(name)
      ? spell.type(name)
      : spell.name(name.replace('camera_', ''));
  };
  // The bindings copy text, so how long it lives is not their users' concern.
  return doc.filter((line) => !/lives? until/i.test(line)).map((line) => line.replace(/\w+_\w+/g, word));
}
