using System.Runtime.CompilerServices;

// This assembly is not called Jibarm, since on Windows its file would have the native library's name.
[assembly: InternalsVisibleTo("Jibarm.Editor")]
