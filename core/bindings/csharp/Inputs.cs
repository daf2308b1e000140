namespace Jibarm
{
    /// <summary>Each capacity may be from 1 to 4096.</summary>
    public sealed class CameraOptions
    {
        public CameraOptions()
        {
            NativeCameraOptions defaults = Defaults();
            MaxOverrides = defaults.MaxOverrides;
            MaxShakes = defaults.MaxShakes;
            MaxFades = defaults.MaxFades;
            MaxEvents = defaults.MaxEvents;
            MaxFocuses = defaults.MaxFocuses;
        }

        /// <summary>One more is an error.</summary>
        public int MaxOverrides { get; set; }
        /// <summary>One more drops the weakest.</summary>
        public int MaxShakes { get; set; }
        /// <summary>For each state machine. One more merges the oldest two.</summary>
        public int MaxFades { get; set; }
        /// <summary>For each update. More are dropped.</summary>
        public int MaxEvents { get; set; }
        /// <summary>Counting those that are fading out. One more is an error.</summary>
        public int MaxFocuses { get; set; }
        /// <summary>Where the game has put the origin of the designer's level.</summary>
        public Vec3 LevelOrigin { get; set; }
        /// <summary>How many degrees the game has turned that level to the right.</summary>
        public double LevelYaw { get; set; }

        internal NativeCameraOptions ToNative(EngineSpace space)
        {
            NativeCameraOptions native = Defaults();
            native.Space = space;
            native.MaxOverrides = MaxOverrides;
            native.MaxShakes = MaxShakes;
            native.MaxFades = MaxFades;
            native.MaxEvents = MaxEvents;
            native.MaxFocuses = MaxFocuses;
            native.LevelOrigin = LevelOrigin;
            native.LevelYaw = LevelYaw;
            return native;
        }

        static NativeCameraOptions Defaults()
        {
            Errors.Check(NativeMethods.jibarm_camera_options_init(
                out NativeCameraOptions native, SizeOf<NativeCameraOptions>.Value));
            return native;
        }
    }

    /// <summary>What the camera follows: an upright capsule. Only the position is needed.</summary>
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

        internal NativeSubject ToNative()
        {
            Errors.Check(NativeMethods.jibarm_subject_init(out NativeSubject native, SizeOf<NativeSubject>.Value));
            native.OnGround = InAir ? 0 : 1;
            native.Position = Position;
            native.Rotation = Rotation ?? native.Rotation;
            native.Velocity = Velocity;
            native.Radius = Radius;
            native.HalfHeight = HalfHeight;
            native.Object = ObjectId;
            native.Platform = Platform;
            native.PlatformPosition = PlatformPosition;
            native.PlatformRotation = PlatformRotation ?? native.PlatformRotation;
            native.EyeOffset = EyeOffset.GetValueOrDefault();
            native.HasEyeOffset = EyeOffset.HasValue ? 1 : 0;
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
            Errors.Check(NativeMethods.jibarm_focus_init(out NativeFocus native, SizeOf<NativeFocus>.Value));
            native.Object = ObjectId;
            native.Position = Position;
            native.Radius = Radius;
            native.Weight = Weight;
            return native;
        }
    }

    /// <summary>Something other than the player to look through. Only the position is needed.</summary>
    public struct Target
    {
        public Vec3 Position { get; set; }
        public Quat? Rotation { get; set; }
        /// <summary>It jumped here, so a mode that films it starts settled.</summary>
        public bool Teleported { get; set; }
        /// <summary>As a camera, at the present aspect. 0 is 90 degrees across a 16:9 screen.</summary>
        public double Fov { get; set; }

        internal NativeTarget ToNative()
        {
            Errors.Check(NativeMethods.jibarm_target_init(out NativeTarget native, SizeOf<NativeTarget>.Value));
            native.Teleported = Teleported ? 1 : 0;
            native.Position = Position;
            native.Rotation = Rotation ?? native.Rotation;
            native.Fov = Fov;
            return native;
        }
    }
}
