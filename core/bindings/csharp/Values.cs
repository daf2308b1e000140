using System;
using System.Runtime.InteropServices;

namespace Jibarm
{
    /// <summary>A point or a direction in the camera's <see cref="EngineSpace"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct Vec3
    {
        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public double X { get; }
        public double Y { get; }
        public double Z { get; }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rotation, as the engine stores it. One that is passed in may have any length but 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct Quat
    {
        public Quat(double x, double y, double z, double w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        public double X { get; }
        public double Y { get; }
        public double Z { get; }
        public double W { get; }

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

    /// <summary>
    /// Degrees, the same in every space: positive pitch looks up, yaw turns right, and roll lowers the right side.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Angles
    {
        public Angles(double pitch, double yaw, double roll)
        {
            Pitch = pitch;
            Yaw = yaw;
            Roll = roll;
        }

        public double Pitch { get; }
        public double Yaw { get; }
        public double Roll { get; }

        public override string ToString() => FormattableString.Invariant($"({Pitch}, {Yaw}, {Roll})");
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct Rgb
    {
        public Rgb(double r, double g, double b)
        {
            R = r;
            G = g;
            B = b;
        }

        public double R { get; }
        public double G { get; }
        public double B { get; }

        public override string ToString() => FormattableString.Invariant($"({R}, {G}, {B})");
    }
}
