using System;
using UnityEngine;

namespace Jibarm
{
    /// <summary>An imported cameras.json. It holds nothing native, so a domain reload costs it nothing.</summary>
    public sealed class JibarmExport : ScriptableObject
    {
        [SerializeField, HideInInspector] byte[] contents = Array.Empty<byte>();
        [SerializeField, HideInInspector] string source = "";
        [SerializeField, HideInInspector] int revision;

        internal string Source => source;
        internal int Revision => revision;

        /// <summary>The cameras that play this export take the change in their next frame.</summary>
        public void SetContents(byte[] text, string path)
        {
            contents = text;
            source = path;
            // A hash, since each import starts from a new object.
            revision = 0;
            foreach (byte each in text)
                revision = unchecked(revision * 16777619 ^ each);
        }

        /// <summary>The caller disposes of it.</summary>
        public CameraBundle Load() => new CameraBundle(contents, source);
    }
}
