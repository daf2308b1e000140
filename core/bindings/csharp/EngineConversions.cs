// Inside Unity and Godot, the engine's own vectors, quaternions and colors can stand for Jibarm's.
#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Jibarm
{
    public readonly partial struct Vec3
    {
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);
    }

    public readonly partial struct Quat
    {
        public static implicit operator Quat(Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
        public static implicit operator Quaternion(Quat q) =>
            new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
    }

    public readonly partial struct Rgb
    {
        public static implicit operator Rgb(Color c) => new Rgb(c.r, c.g, c.b);
        public static implicit operator Color(Rgb c) => new Color((float)c.R, (float)c.G, (float)c.B);
    }
}
#elif GODOT
using Godot;

namespace Jibarm
{
    public readonly partial struct Vec3
    {
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.X, v.Y, v.Z);
        public static implicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);
    }

    public readonly partial struct Quat
    {
        public static implicit operator Quat(Quaternion q) => new Quat(q.X, q.Y, q.Z, q.W);
        public static implicit operator Quaternion(Quat q) =>
            new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
    }

    public readonly partial struct Rgb
    {
        public static implicit operator Rgb(Color c) => new Rgb(c.R, c.G, c.B);
        public static implicit operator Color(Rgb c) => new Color((float)c.R, (float)c.G, (float)c.B);
    }
}
#endif
