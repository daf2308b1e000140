using System.Runtime.InteropServices;

namespace Jibarm
{
    /// <summary>What to draw: the result of an update.</summary>
    public readonly struct CameraView
    {
        readonly NativeView view;

        internal CameraView(NativeView view)
        {
            this.view = view;
        }

        public Vec3 Position => view.Position;
        public Quat Rotation => view.Rotation;
        public Vec3 Forward => view.Forward;
        public Vec3 Right => view.Right;
        public Vec3 Up => view.Up;
        /// <summary>In degrees: whichever of the next two the engine's cameras take.</summary>
        public double Fov => view.Fov;
        public double HorizontalFov => view.HorizontalFov;
        public double VerticalFov => view.VerticalFov;
        /// <summary>The viewport's, unless the mode locks its own and so needs bars.</summary>
        public double Aspect => view.Aspect;
        public double NearDistance => view.NearDistance;
        public double FarDistance => view.FarDistance;
        public bool Orthographic => view.Orthographic != 0;
        /// <summary>As the engine's cameras take it: half the height in Unity, and the height in Godot.</summary>
        public double OrthoSize => view.OrthoSize;
        /// <summary>A weight for the game's own use.</summary>
        public double PostProcess => view.PostProcess;
        public Rgb FadeColor => view.FadeColor;
        public double FadeOpacity => view.FadeOpacity;
        public double Volume => view.Volume;
        public Rgb ColorScale => view.ColorScale;
        /// <summary>The camera is too close to draw the subject.</summary>
        public bool HideSubject => view.HideSubject != 0;
        /// <summary>The near distance was shortened to fit.</summary>
        public bool Cramped => view.Cramped != 0;
    }

    public readonly struct CameraEvent
    {
        internal CameraEvent(CameraEventType type, string name)
        {
            Type = type;
            Name = name;
        }

        public CameraEventType Type { get; }
        public string Name { get; }

        public override string ToString() => $"{Type} {Name}";
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DebugLine
    {
        public Vec3 From { get; }
        public Vec3 To { get; }
        public LineKind Kind { get; }
        /// <summary>0xRRGGBB</summary>
        public int Color { get; }
    }
}
