using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Jibarm.Editor")]
