// The header's structs that games do not see. Each is blittable, so passing one copies and allocates nothing.
using System;
using System.Runtime.InteropServices;

namespace Jibarm
{
    internal static class SizeOf<T> where T : struct
    {
        public static readonly int Value = Marshal.SizeOf<T>();
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCameraOptions
    {
        public int Size;
        public EngineSpace Space;
        public int MaxOverrides;
        public int MaxShakes;
        public int MaxFades;
        public int MaxEvents;
        public int MaxFocuses;
        public int Reserved;
        public Vec3 LevelOrigin;
        public double LevelYaw;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFilter
    {
        public int World;
        public int Characters;
        public int SkippedCount;
        public int Reserved;
        public IntPtr Skipped;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeHit
    {
        public int Size;
        public ObjectKind Kind;
        public ulong Object;
        public double Fraction;
        public Vec3 Normal;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSubject
    {
        public int Size;
        public int OnGround;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Velocity;
        public double Radius;
        public double HalfHeight;
        public ulong Object;
        public ulong Platform;
        public Vec3 PlatformPosition;
        public Quat PlatformRotation;
        public Vec3 EyeOffset;
        public int HasEyeOffset;
        public int Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFocus
    {
        public int Size;
        public int Reserved;
        public ulong Object;
        public Vec3 Position;
        public double Radius;
        public double Weight;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeTarget
    {
        public int Size;
        public int Teleported;
        public Vec3 Position;
        public Quat Rotation;
        public double Fov;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeBlend
    {
        public int Size;
        public BlendShape Shape;
        public double Time;
        public double Exponent;
        public int Lock;
        public int PreBlended;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFade
    {
        public int Size;
        public int Hold;
        public double From;
        public double To;
        public double Time;
        public Rgb Color;
        public int Audio;
        public int Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeView
    {
        public int Size;
        public int Orthographic;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Forward;
        public Vec3 Right;
        public Vec3 Up;
        public double Fov;
        public double HorizontalFov;
        public double VerticalFov;
        public double Aspect;
        public double NearDistance;
        public double FarDistance;
        public double OrthoSize;
        public double PostProcess;
        public Rgb FadeColor;
        public double FadeOpacity;
        public double Volume;
        public Rgb ColorScale;
        public int HideSubject;
        public int Cramped;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEvent
    {
        public CameraEventType Type;
        public int Reserved;
        public IntPtr Name;
    }
}
