using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Jibarm.Tests
{
    /// <summary>
    /// The binding's functions, structs and constants as this runtime marshals them, in the header's terms.
    /// </summary>
    static class Description
    {
        static readonly Dictionary<Type, string> Names = new Dictionary<Type, string>
        {
            [typeof(int)] = "int32",
            [typeof(bool)] = "int32",
            [typeof(ulong)] = "int64",
            [typeof(byte)] = "char",
            [typeof(string)] = "char*",
            [typeof(IntPtr)] = "pointer",
            [typeof(BundleHandle)] = "bundle*",
            [typeof(CameraHandle)] = "camera*",
            [typeof(Rgb)] = "color",
            [typeof(DebugLine)] = "line",
            [typeof(JibarmStatus)] = "status",
            [typeof(EngineSpace)] = "space",
            [typeof(BlendShape)] = "ease",
            [typeof(CameraEventType)] = "event_type",
        };

        public static string Json()
        {
            Type[] types = typeof(GameCamera).Assembly.GetTypes().Where(type => type.Namespace == "Jibarm").ToArray();
            Type[] shared =
                { typeof(Vec3), typeof(Quat), typeof(Angles), typeof(Rgb),
                  typeof(Sweep), typeof(Pyramid), typeof(DebugLine) };
            IEnumerable<Type> structs =
                types.Where(type => type.IsValueType && type.Name.StartsWith("Native")).Concat(shared);
            MethodInfo[] functions = typeof(NativeMethods).GetMethods(BindingFlags.Public | BindingFlags.Static);
            string json = $"{{'functions': {List(functions, Function)}, 'structs': {List(structs, Struct)}, " +
                          $"'enums': {List(types.Where(type => type.IsEnum), Constants)}}}";
            return json.Replace('\'', '"');
        }

        static string List<T>(IEnumerable<T> items, Func<T, string> show) =>
            $"[{string.Join(", ", items.Select(show))}]";

        static string Name(Type type) =>
            Names.TryGetValue(type, out string name)
                ? name
                : Regex.Replace(type.Name.Replace("Native", ""), "(?<=.)([A-Z])", "_$1").ToLowerInvariant();

        static string CType(Type type) =>
            type.HasElementType ? CType(type.GetElementType()) + "*" : type.IsEnum ? "int32" : Name(type);

        static string Function(MethodInfo method) =>
            $"['{method.Name}', {List(method.GetParameters(), each => $"'{CType(each.ParameterType)}'")}]";

        static string Struct(Type type)
        {
            FieldInfo[] fields = type.GetFields(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance);
            return $"{{'name': '{Name(type)}', 'size': {Marshal.SizeOf(type)}, 'fields': {List(fields, Field)}}}";
        }

        static string Field(FieldInfo field)
        {
            string name = Regex.Match(field.Name, @"\w+").Value;
            IntPtr offset = Marshal.OffsetOf(field.DeclaringType, field.Name);
            return $"{{'name': '{name}', 'type': '{CType(field.FieldType)}', 'offset': {offset}}}";
        }

        static string Constants(Type type) =>
            $"['{Name(type)}', {List(Enum.GetNames(type), name => $"['{name}', {(int)Enum.Parse(type, name)}]")}]";
    }
}
