using System;

namespace Jibarm
{
    // Generated.cs has the rest of these structs.

    /// <summary>A point or a direction in the camera's <see cref="EngineSpace"/>.</summary>
    public readonly partial struct Vec3
    {
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public readonly partial struct Quat
    {
        /// <summary>
        /// <paramref name="ofSubject"/> matters only where a subject and a camera face different axes.
        /// </summary>
        public static Quat FromAngles(Angles angles, EngineSpace space, bool ofSubject = false)
        {
            Errors.Check(NativeMethods.jibarm_rotation_from_angles(space, ofSubject, ref angles, out Quat rotation));
            return rotation;
        }

        public Angles ToAngles(EngineSpace space, bool ofSubject = false)
        {
            Quat rotation = this;
            Errors.Check(NativeMethods.jibarm_rotation_to_angles(space, ofSubject, ref rotation, out Angles angles));
            return angles;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    public readonly partial struct Angles
    {
        public override string ToString() => FormattableString.Invariant($"({Pitch}, {Yaw}, {Roll})");
    }

    public readonly partial struct Rgb
    {
        public override string ToString() => FormattableString.Invariant($"({R}, {G}, {B})");
    }
}
