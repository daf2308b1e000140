namespace Jibarm
{
    /// <summary>The units, axes and kind of field of view of everything that goes into a camera or comes out.</summary>
    public enum EngineSpace
    {
        /// <summary>Centimeters, X forward, Z up, and a horizontal field of view. Jibarm's files use it too.</summary>
        Unreal,
        /// <summary>Meters, +Z forward, Y up, and a vertical field of view.</summary>
        Unity,
        /// <summary>Meters, -Z forward, Y up, and a vertical field of view.</summary>
        Godot,
        /// <summary>As Godot's, except that a subject faces +Z.</summary>
        Gltf,
    }

    public enum NameKind
    {
        Modes,
        Parameters,
        Outputs,
        Shakes,
        Modifiers,
        Actions,
        Contexts,
        Levels,
    }

    public enum ObjectKind
    {
        World,
        Character,
        /// <summary>Stops only the camera, and only when it is not in front of the subject.</summary>
        Blocker,
        /// <summary>The camera passes through: Jibarm asks again, with it among the skipped.</summary>
        Ignored,
    }

    public enum BlendShape
    {
        Linear,
        In,
        Out,
        InOut,
        Smooth,
        Root,
    }

    /// <summary>Later versions may add types: skip those that you do not know.</summary>
    public enum CameraEventType
    {
        ModeActivated,
        ModeDeactivated,
        /// <summary>The name is "layer/state/substate".</summary>
        StateEntered,
        ActionPressed,
        ActionReleased,
        /// <summary>The view has finished its way to this target.</summary>
        TargetReached,
        ZoneEntered,
        ZoneLeft,
    }

    public enum LineKind
    {
        /// <summary>One step of the way from the subject's center to the eye.</summary>
        Stage,
        /// <summary>A collision query's path, as far as it was free.</summary>
        Feeler,
        /// <summary>The rest of that path.</summary>
        Blocked,
        /// <summary>An edge of the pyramid that the guard keeps clear.</summary>
        NearPlane,
    }

    public enum JibarmStatus
    {
        Ok,
        Handle,
        /// <summary>A null name, or a number that is out of range or not finite.</summary>
        Argument,
        /// <summary>Nothing has this name.</summary>
        Name,
        /// <summary>The text is not a valid export.</summary>
        Bundle,
        /// <summary>A capacity is used up.</summary>
        Full,
        /// <summary>The camera is in another call, on another thread or around this callback.</summary>
        Busy,
        /// <summary>The call makes no sense now, such as stopping a recording that never began.</summary>
        State,
    }
}
