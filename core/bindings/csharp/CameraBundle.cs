using System;
using System.Collections.Generic;
using System.Text;

namespace Jibarm
{
    /// <summary>An exported cameras.json, or one exported mode. Cameras on any threads may share it.</summary>
    public sealed class CameraBundle : IDisposable
    {
        static readonly char[] NewLine = { '\n' };

        /// <summary>Reads a file's contents. <paramref name="name"/> is for messages.</summary>
        /// <exception cref="JibarmException">
        /// Lists the problems, as "name:line:column: error: message [code]".
        /// </exception>
        public CameraBundle(byte[] contents, string name = null)
        {
            if (contents == null)
                throw new ArgumentNullException(nameof(contents));
            // Some runtimes pass an empty array as null, which would hide that the file is empty.
            byte[] text = contents.Length > 0 ? contents : new byte[1];
            Errors.Check(NativeMethods.jibarm_bundle_load(text, contents.Length, name, out BundleHandle loaded));
            Handle = loaded;
        }

        public CameraBundle(string text, string name = null) : this(Encoding.UTF8.GetBytes(text), name)
        {
        }

        internal CameraBundle(BundleHandle handle)
        {
            Handle = handle;
        }

        /// <summary>The native library's, such as "1.2.3".</summary>
        public static string RuntimeVersion => NativeText.Read(NativeMethods.jibarm_version());

        internal BundleHandle Handle { get; }

        public IReadOnlyList<string> GetWarnings()
        {
            using (new HandleLease(Handle))
            {
                Errors.Check(NativeMethods.jibarm_bundle_get_warnings(Handle, out IntPtr text));
                return NativeText.Read(text).Split(NewLine, StringSplitOptions.RemoveEmptyEntries);
            }
        }

        public IReadOnlyList<string> GetNames(NameKind kind)
        {
            using (new HandleLease(Handle))
            {
                Errors.Check(NativeMethods.jibarm_bundle_get_names(Handle, kind, null, 0, out int count));
                var names = new IntPtr[count];
                Errors.Check(NativeMethods.jibarm_bundle_get_names(Handle, kind, names, count, out count));
                return Array.ConvertAll(names, NativeText.Read);
            }
        }

        /// <summary>What SetChoice takes for a parameter. A number has none.</summary>
        public IReadOnlyList<string> GetChoices(string parameter)
        {
            using (new HandleLease(Handle))
            {
                Errors.Check(NativeMethods.jibarm_bundle_get_choices(Handle, parameter, null, 0, out int count));
                var choices = new IntPtr[count];
                Errors.Check(NativeMethods.jibarm_bundle_get_choices(Handle, parameter, choices, count, out count));
                return Array.ConvertAll(choices, NativeText.Read);
            }
        }

        /// <summary>
        /// How the designer has marked an object, by its name in the level's mesh. <paramref name="level"/> is an id,
        /// or "" for the project's own.
        /// </summary>
        public ObjectMark GetMark(string objectName, string level = "")
        {
            Errors.Check(NativeMethods.jibarm_bundle_get_mark(Handle, level, objectName, out ObjectMark mark));
            return mark;
        }

        /// <summary>Cameras that use the bundle keep what they need of it.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
