namespace Jibarm
{
    public sealed partial class CameraOptions
    {
        internal CameraOptions In(EngineSpace space)
        {
            var copy = (CameraOptions)MemberwiseClone();
            copy.Space = space;
            return copy;
        }
    }

    /// <summary>What the camera follows: a capsule. Only the position is needed.</summary>
    public struct Subject
    {
        /// <summary>The capsule's center, not its feet.</summary>
        public Vec3 Position { get; set; }
        public Quat? Rotation { get; set; }
        /// <summary>Gives the parameter "speed".</summary>
        public Vec3 Velocity { get; set; }
        public bool InAir { get; set; }
        /// <summary>0 takes the project's.</summary>
        public double Radius { get; set; }
        /// <summary>As it is now, crouched or not. 0 takes the project's standing one.</summary>
        public double HalfHeight { get; set; }
        /// <summary>Its number in collision, which queries then skip. 0 is none.</summary>
        public ulong ObjectId { get; set; }
        /// <summary>Any number for the moving thing that it stands on. 0 is none.</summary>
        public ulong Platform { get; set; }
        public Vec3 PlatformPosition { get; set; }
        public Quat? PlatformRotation { get; set; }
        /// <summary>The first-person eye from the center, in world axes. Null follows the project's heights.</summary>
        public Vec3? EyeOffset { get; set; }
        /// <summary>Its up direction on a wall or a planet, of any length. Zero is the space's own.</summary>
        public Vec3 Up { get; set; }

        internal NativeSubject ToNative()
        {
            NativeSubject native = NativeSubject.Create();
            native.OnGround = !InAir;
            native.Position = Position;
            native.Rotation = Rotation ?? native.Rotation;
            native.Velocity = Velocity;
            native.Radius = Radius;
            native.HalfHeight = HalfHeight;
            native.ObjectId = ObjectId;
            native.Platform = Platform;
            native.PlatformPosition = PlatformPosition;
            native.PlatformRotation = PlatformRotation ?? native.PlatformRotation;
            native.EyeOffset = EyeOffset.GetValueOrDefault();
            native.HasEyeOffset = EyeOffset.HasValue;
            native.Up = Up;
            return native;
        }
    }

    /// <summary>Something that can be locked on to, or framed together with the subject.</summary>
    public struct Focus
    {
        /// <summary>
        /// Any number but 0. If it is the thing's number in collision, its own body does not hide it.
        /// </summary>
        public ulong ObjectId { get; set; }
        public Vec3 Position { get; set; }
        public double Radius { get; set; }
        /// <summary>From 0 to 1000. Above 0 it is in the framed group; at 0 it can only be locked on to.</summary>
        public double Weight { get; set; }

        internal NativeFocus ToNative()
        {
            NativeFocus native = NativeFocus.Create();
            native.ObjectId = ObjectId;
            native.Position = Position;
            native.Radius = Radius;
            native.Weight = Weight;
            return native;
        }
    }

    /// <summary>Something to look through, or to play a role. Only the position is needed.</summary>
    public struct Target
    {
        public Vec3 Position { get; set; }
        public Quat? Rotation { get; set; }
        /// <summary>It jumped here, so a mode that films it starts settled.</summary>
        public bool Teleported { get; set; }
        /// <summary>As a camera, at the present aspect. 0 is 90 degrees across a 16:9 screen.</summary>
        public double Fov { get; set; }
        /// <summary>
        /// As a body that is filmed, is protected or has a role. With a size or a mode it faces as a subject does.
        /// </summary>
        public double Radius { get; set; }
        public double HalfHeight { get; set; }
        public ulong ObjectId { get; set; }
        public Vec3 Up { get; set; }

        internal NativeTarget ToNative()
        {
            NativeTarget native = NativeTarget.Create();
            native.Teleported = Teleported;
            native.Position = Position;
            native.Rotation = Rotation ?? native.Rotation;
            native.Fov = Fov;
            native.Radius = Radius;
            native.HalfHeight = HalfHeight;
            native.ObjectId = ObjectId;
            native.Up = Up;
            return native;
        }
    }
}
