import { camel, pascal, respell } from './header.mjs';

// prettier-ignore
const names = {
  void: 'void', bool: 'bool', int32_t: 'int', uint32_t: 'int', uint64_t: 'ulong', double: 'double', text: 'IntPtr',
  bytes: 'IntPtr',
  bundle: 'BundleHandle', camera: 'CameraHandle', status: 'JibarmStatus', space: 'EngineSpace', ease: 'BlendShape',
  event_type: 'CameraEventType', mark: 'ObjectMark', role: 'CameraRole', fact: 'StartupFact', stage: 'StartupStage',
  color: 'Rgb', line: 'DebugLine', view: 'CameraView', modifier: 'ModifierOptions',
};

// The structs that games see. Options are classes, because `new` cannot give a C# struct its defaults.
const [readOnly, options] = ['readonly partial struct', 'sealed partial class'];
// prettier-ignore
const publicKinds = {
  vec3: readOnly, quat: readOnly, angles: readOnly, color: readOnly, sweep: readOnly, pyramid: readOnly, line: readOnly,
  view: readOnly, network_report: readOnly, modified_view: 'struct', camera_options: options, player_options: options,
  modifier: options,
};

const indent = (lines) => lines.map((line) => line && `    ${line}`);
const block = (head, body) => [head, '{', ...indent(body), '}'];
const spaced = (groups) => groups.flatMap((group, i) => (i ? ['', ...group] : group));

export const csharpName = (header, type) =>
  names[type] ?? (header.structs.has(type) && !publicKinds[type] ? 'Native' : '') + pascal(type);

export function csharp(header) {
  const typeName = (type) => csharpName(header, type);
  // Counts are plain ints in .NET, but a packed rotation uses all 32 bits.
  const typeOf = ({ type, name }) =>
    type === 'uint32_t' && /^(rotation|packed)$/.test(name) ? 'uint' : typeName(type);
  const spelled = (name) => (name === 'object' ? 'object_id' : name);
  const isSized = (type) => header.structs.get(type)?.fields[0].name === 'size';

  function summary({ doc }) {
    const spell = { constant: (type, name) => `${typeName(type)}.${pascal(name)}`, type: typeName, name: pascal };
    const text = respell(header, doc, spell).map((line) =>
      line
        .replaceAll('&', '&amp;')
        .replaceAll('<', '&lt;')
        .replace(/`(\w+)`/g, (_, name) => `<c>${name}</c>`),
    );
    if (text.length < 2) return text.map((line) => `/// <summary>${line}</summary>`);
    const isTable = text.some((line) => line.includes('   '));
    return ['<summary>', ...(isTable ? ['<code>', ...text, '</code>'] : text), '</summary>'].map(
      (line) => `/// ${line}`,
    );
  }

  const enumeration = (type) => [
    ...summary(type),
    ...block(
      `public enum ${typeName(type.name)}`,
      type.members.flatMap((member, value) => [...summary(member), `${pascal(member.name)} = ${value},`]),
    ),
  ];

  // Every field is blittable, so passing a struct copies and allocates nothing.
  function struct(type) {
    const [name, kind] = [typeName(type.name), publicKinds[type.name]];
    const fields = type.fields
      .flatMap((field) =>
        field.length ? Array.from({ length: field.length }, (_, i) => ({ ...field, name: field.name + i })) : field,
      )
      .map((field) => ({ ...field, type: field.stars ? 'IntPtr' : typeOf(field), name: spelled(field.name) }));
    const stored = ({ type, name }) =>
      `${kind === readOnly ? 'readonly ' : ''}${type === 'bool' ? 'int' : type} _${camel(name)};`;
    const property = (field) => {
      const own = `_${camel(field.name)}`;
      const [get, set] = field.type === 'bool' ? [`${own} != 0`, 'value ? 1 : 0'] : [own, 'value'];
      const body = kind === readOnly ? `=> ${get};` : `{ get => ${get}; set => ${own} = ${set}; }`;
      // The space is an argument of the camera's constructor, since no default would suit a C# engine.
      return [
        ...summary(field),
        `${field.name === 'space' ? 'internal' : 'public'} ${field.type} ${pascal(field.name)} ${body}`,
      ];
    };
    const init = (target) => `Errors.Check(NativeMethods.jibarm_${type.name}_init(${target}, Size));`;
    const size = [`static readonly int Size = Marshal.SizeOf<${name}>();`];
    const makers = [];
    if (kind === options) makers.push(size, block(`public ${name}()`, [init('this')]));
    else if (header.functions.has(`${type.name}_init`))
      makers.push(
        size,
        block(`internal static ${name} Create()`, [`var made = default(${name});`, init('ref made'), 'return made;']),
      );
    else if (kind === readOnly)
      makers.push(
        block(
          `public ${name}(${fields.map((field) => `${field.type} ${camel(field.name)}`).join(', ')})`,
          fields.map((field) => `_${camel(field.name)} = ${camel(field.name)};`),
        ),
      );
    const properties = fields.filter((field) => !/^(size|reserved)$/.test(field.name)).flatMap(property);
    return [
      ...summary(type),
      '[StructLayout(LayoutKind.Sequential)]',
      ...block(
        kind ? `public ${kind} ${name}` : `internal struct ${name}`,
        spaced([fields.map(stored), ...makers, properties]),
      ),
    ];
  }

  function parameter(each, isCallback) {
    const type = typeOf(each);
    const forms = {
      address: 'IntPtr',
      bytes: 'byte[]',
      list: `[Out] ${type}[]`,
      value: each.type === 'text' && !isCallback ? '[MarshalAs(UnmanagedType.LPUTF8Str)] string' : type,
      in: `ref ${type}`,
      out: `${isCallback || isSized(each.type) ? 'ref' : 'out'} ${type}`,
    };
    const form = publicKinds[each.type] === options ? `[In, Out] ${type}` : forms[each.role];
    return `${form} ${camel(spelled(each.name))}`;
  }

  const signature = (name, { result, parameters }, isCallback) =>
    `${typeName(result)} ${name}(${parameters.map((each) => parameter(each, isCallback)).join(', ')});`;

  const callback = (type) => [
    '[UnmanagedFunctionPointer(CallingConvention.Cdecl)]',
    `internal delegate ${signature(pascal(type.name), type, true)}`,
  ];

  function externs({ name, result, parameters }) {
    const declared = (isAddress) => {
      const passed = parameters.map((each) => (isAddress(each) ? { ...each, role: 'address' } : each));
      return `public static extern ${signature(`jibarm_${name}`, { result, parameters: passed }, false)}`;
    };
    // A SafeHandle cannot be passed while it is being released, and a `ref` cannot be null.
    const overloads = name.endsWith('_destroy') ? [() => true] : [() => false, ({ role }) => role === 'in'];
    const attribute = '[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]';
    return [...new Set(overloads.map(declared))].map((line) => [attribute, line]);
  }

  const library = [
    '#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR',
    'const string Library = "__Internal";',
    '#else',
    'const string Library = "jibarm";',
    '#endif',
  ];
  const all = (kind) => [...header[kind].values()];
  const constants = all('constants').map(({ numbers }) =>
    numbers.map(({ name, value }) => `public const int ${pascal(name)} = ${value};`),
  );
  return [
    '// <auto-generated>From jibarm.h, by `core/bindings/run generate`.</auto-generated>',
    '#pragma warning disable 169, 649 // Only native code touches some fields.',
    'using System;',
    'using System.Runtime.InteropServices;',
    '',
    ...block(
      'namespace Jibarm',
      spaced([
        ...all('enums').map(enumeration),
        ...all('structs').map(struct),
        ...all('callbacks').map(callback),
        block(
          'internal static class NativeMethods',
          spaced([library, ...constants, ...all('functions').flatMap(externs)]),
        ),
      ]),
    ),
  ];
}
