using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Jibarm
{
    internal static class NativeText
    {
        public static string Read(IntPtr text) => Encoding.UTF8.GetString(Copy(text));

        public static byte[] Copy(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0)
                ++length;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return bytes;
        }
    }

    /// <summary>Gives the same string for the same bytes, so that reading a known name makes no garbage.</summary>
    internal sealed class NameCache
    {
        // A game may make up targets' names without end.
        const int Capacity = 1024;

        readonly Dictionary<int, KeyValuePair<byte[], string>> known =
            new Dictionary<int, KeyValuePair<byte[], string>>();

        public string Read(IntPtr text)
        {
            int hash = 0;
            for (int i = 0; Marshal.ReadByte(text, i) != 0; ++i)
                hash = unchecked(hash * 257 + Marshal.ReadByte(text, i));
            if (known.TryGetValue(hash, out KeyValuePair<byte[], string> entry) && Matches(text, entry.Key))
                return entry.Value;

            if (known.Count == Capacity)
                known.Clear();
            byte[] bytes = NativeText.Copy(text);
            string name = Encoding.UTF8.GetString(bytes);
            known[hash] = new KeyValuePair<byte[], string>(bytes, name);
            return name;
        }

        static bool Matches(IntPtr text, byte[] bytes)
        {
            for (int i = 0; i < bytes.Length; ++i)
            {
                if (Marshal.ReadByte(text, i) != bytes[i])
                    return false;
            }
            return Marshal.ReadByte(text, bytes.Length) == 0;
        }
    }
}
