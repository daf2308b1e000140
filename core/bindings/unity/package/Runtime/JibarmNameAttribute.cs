using UnityEngine;

namespace Jibarm
{
    /// <summary>Shows a string field as a drop-down list of the exports' names of one kind.</summary>
    public sealed class JibarmNameAttribute : PropertyAttribute
    {
        public JibarmNameAttribute(NameKind kind)
        {
            Kind = kind;
        }

        public NameKind Kind { get; }
    }
}
