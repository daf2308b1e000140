// The few engine types that the binding's conditional code names, and a use of it. This shows that the code compiles;
// it runs no engine.
#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : System.Attribute
    {
        public MonoPInvokeCallbackAttribute(System.Type type) { }
    }
}

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) : this() { } }
    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) : this() { }
    }
    public struct Color { public float r, g, b; public Color(float r, float g, float b) : this() { } }
}
#else
using Godot;

namespace Godot
{
    public struct Vector3 { public float X, Y, Z; public Vector3(float x, float y, float z) : this() { } }
    public struct Quaternion
    {
        public float X, Y, Z, W;
        public Quaternion(float x, float y, float z, float w) : this() { }
    }
    public struct Color { public float R, G, B; public Color(float r, float g, float b) : this() { } }
}
#endif

public static class Use
{
    public static void Frame(Jibarm.GameCamera camera, ref Vector3 position, ref Quaternion rotation, ref Color color)
    {
        camera.SetSubject(new Jibarm.Subject { Position = position, Rotation = rotation });
        camera.SetColorScale(color);
        position = camera.View.Position;
        rotation = camera.View.Rotation;
        color = camera.View.FadeColor;
    }
}
