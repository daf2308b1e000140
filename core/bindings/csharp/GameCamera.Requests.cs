using System;

namespace Jibarm
{
    // What the player and the game ask of a camera.
    public sealed partial class GameCamera
    {
        /// <summary>
        /// Any event of a take without its time, such as {"shake": "hit", "scale": 2}. Whatever the camera's space, it
        /// is in the units and axes of the files.
        /// </summary>
        public void Request(string json) => Check(NativeMethods.jibarm_camera_request(handle, json));

        /// <summary>
        /// Turns the aim by the frame's mouse counts, and by a stick (-1 to 1, before any dead zone) that was held for
        /// <paramref name="dt"/>. Right and up are positive. In slow motion or a pause, that may be the real time.
        /// </summary>
        public void Look(double mouseX, double mouseY, double stickX, double stickY, double dt) =>
            Check(NativeMethods.jibarm_camera_look(handle, mouseX, mouseY, stickX, stickY, dt));

        /// <summary>
        /// Where the player aims, within the modes' limits and before their lag. It faces as a camera does.
        /// </summary>
        public Quat Aim
        {
            get
            {
                Check(NativeMethods.jibarm_camera_get_aim(handle, out Quat aim));
                return aim;
            }
            set => Check(NativeMethods.jibarm_camera_set_aim(handle, ref value));
        }

        /// <summary>
        /// Turns a movement stick (right and up are positive) and the held actions forward, back, left and right into
        /// a level direction in the world, of length 0 to 1. Call it once a frame, also when the stick is at rest.
        /// </summary>
        public Vec3 Steer(double stickX = 0, double stickY = 0)
        {
            Check(NativeMethods.jibarm_camera_steer(handle, stickX, stickY, out Vec3 direction));
            return direction;
        }

        public void SetAction(string action, bool held) =>
            Check(NativeMethods.jibarm_camera_set_action(handle, action, held));

        public bool IsHeld(string action)
        {
            Check(NativeMethods.jibarm_camera_get_action(handle, action, out bool held));
            return held;
        }

        /// <summary>Presses or releases whichever action the project binds to this key or button, if any.</summary>
        public void SetControl(string control, bool down) =>
            Check(NativeMethods.jibarm_camera_set_control(handle, control, down));

        /// <summary>Switches a set of bindings on or off.</summary>
        public void SetContext(string context, bool active) =>
            Check(NativeMethods.jibarm_camera_set_context(handle, context, active));

        /// <summary>Makes this the action's only control in that context, and takes it from any other there.</summary>
        public void Rebind(string context, string action, string control) =>
            Check(NativeMethods.jibarm_camera_rebind(handle, context, action, control));

        public void SetParameter(string parameter, double value) =>
            Check(NativeMethods.jibarm_camera_set_parameter(handle, parameter, value));

        public void SetParameter(string parameter, bool value) => SetParameter(parameter, value ? 1 : 0);

        /// <summary>Sets a choice by the name of its value, such as "stance" and "crouch".</summary>
        public void SetParameter(string parameter, string value) =>
            Check(NativeMethods.jibarm_camera_set_choice(handle, parameter, value));

        /// <summary>A flag gives 0 or 1, and a choice the index of its value.</summary>
        public double GetParameter(string parameter)
        {
            Check(NativeMethods.jibarm_camera_get_parameter(handle, parameter, out double value));
            return value;
        }

        /// <summary>Counts a gameplay tag, such as "Status.Swimming", once more.</summary>
        public void AddTag(string tag) => Check(NativeMethods.jibarm_camera_add_tag(handle, tag));

        public void RemoveTag(string tag) => Check(NativeMethods.jibarm_camera_remove_tag(handle, tag));

        /// <summary>Asks for a mode, over all else. Each owner, such as "weapon", has one; the latest wins.</summary>
        public void SetOverride(string owner, string mode) =>
            Check(NativeMethods.jibarm_camera_set_override(handle, owner, mode));

        public void ClearOverride(string owner) => Check(NativeMethods.jibarm_camera_clear_override(handle, owner));

        /// <summary>While the mode stack is off, the player's view holds still. It comes back settled.</summary>
        public void SetStackEnabled(bool enabled) =>
            Check(NativeMethods.jibarm_camera_set_stack_enabled(handle, enabled));

        public void PlayShake(string shake, double scale = 1) =>
            Check(NativeMethods.jibarm_camera_play_shake(handle, shake, scale, IntPtr.Zero));

        /// <summary>Plays a shake that falls off with the distance from its origin.</summary>
        public void PlayShake(string shake, Vec3 origin, double scale = 1) =>
            Check(NativeMethods.jibarm_camera_play_shake(handle, shake, scale, ref origin));

        public void StopShake(string shake, bool atOnce = false) =>
            Check(NativeMethods.jibarm_camera_stop_shake(handle, shake, atOnce));

        public void StartModifier(string modifier) =>
            Check(NativeMethods.jibarm_camera_start_modifier(handle, modifier));

        public void StopModifier(string modifier, bool atOnce = false) =>
            Check(NativeMethods.jibarm_camera_stop_modifier(handle, modifier, atOnce));

        /// <summary>
        /// Adds one of up to 8 modifiers of the game's own, or replaces the one with that name. See
        /// <see cref="SetModifierCallbacks"/>.
        /// </summary>
        public void AddModifier(string name, ModifierOptions options = null) =>
            Check(NativeMethods.jibarm_camera_add_modifier(handle, name, options));

        public void RemoveModifier(string name) => Check(NativeMethods.jibarm_camera_remove_modifier(handle, name));

        /// <summary>
        /// Moves and turns the player's view in its own frame, until the next offset. <paramref name="fov"/> is added
        /// to the designer's number: degrees across a 16:9 screen, in every space.
        /// </summary>
        public void SetOffset(double forward = 0, double right = 0, double up = 0, Angles turn = default(Angles),
                              double fov = 0)
        {
            NativeOffset offset = NativeOffset.Create();
            offset.Forward = forward;
            offset.Right = right;
            offset.Up = up;
            offset.Turn = turn;
            offset.Fov = fov;
            Check(NativeMethods.jibarm_camera_set_offset(handle, ref offset));
        }

        public void ClearOffset() => Check(NativeMethods.jibarm_camera_set_offset(handle, IntPtr.Zero));

        /// <summary>For the next update only; calls add up. The degrees are those of an offset.</summary>
        public void AddFovOffset(double fov) => Check(NativeMethods.jibarm_camera_add_fov_offset(handle, fov));

        /// <summary>Forces the field of view, given at the present aspect. Null lets go.</summary>
        public void LockFov(double? fov) => Check(NativeMethods.jibarm_camera_lock_fov(handle, fov ?? 0));

        /// <summary>Adds something to lock on to or to frame, or changes the one with the same object.</summary>
        public void SetFocus(Focus focus)
        {
            NativeFocus native = focus.ToNative();
            Check(NativeMethods.jibarm_camera_set_focus(handle, ref native));
        }

        /// <summary>It fades out of the group where it last was.</summary>
        public void RemoveFocus(ulong objectId) => Check(NativeMethods.jibarm_camera_remove_focus(handle, objectId));

        /// <summary>The object of the focus that is locked on to. The project's actions may change it too.</summary>
        public ulong? Lock
        {
            get
            {
                Check(NativeMethods.jibarm_camera_get_lock(handle, out ulong objectId));
                return objectId == 0 ? (ulong?)null : objectId;
            }
            set => Check(NativeMethods.jibarm_camera_set_lock(handle, value ?? 0));
        }

        /// <summary>
        /// Creates or moves one of up to 15 targets. With a mode it is a subject that the mode films; else a camera.
        /// </summary>
        public void SetTarget(string name, Target target, string mode = null)
        {
            NativeTarget native = target.ToNative();
            Check(NativeMethods.jibarm_camera_set_target(handle, name, ref native, mode));
        }

        /// <summary>If it is being looked through, the view falls back to the player.</summary>
        public void RemoveTarget(string name) => Check(NativeMethods.jibarm_camera_remove_target(handle, name));

        /// <summary>
        /// Blends the view to a target, or back to "player"; a time of 0 cuts. <paramref name="lockOutgoing"/> freezes
        /// the view that is left. A <paramref name="preBlended"/> target animates the change itself.
        /// </summary>
        public void LookThrough(string target, double time = 0, BlendShape shape = BlendShape.Smooth,
                                double exponent = 2, bool lockOutgoing = false, bool preBlended = false)
        {
            NativeBlend blend = NativeBlend.Create();
            blend.Shape = shape;
            blend.Time = time;
            blend.Exponent = exponent;
            blend.Lock = lockOutgoing;
            blend.PreBlended = preBlended;
            Check(NativeMethods.jibarm_camera_look_through(handle, target, ref blend));
        }

        /// <summary>
        /// A menu or a photo mode takes the view: it is this target's, with no blend, shake or modifier. Null gives
        /// the view back.
        /// </summary>
        public void SetInterface(string target) => Check(NativeMethods.jibarm_camera_set_interface(handle, target));

        /// <summary>Collision keeps this target's body in sight in place of the subject's. Null ends that.</summary>
        public void Protect(string target) => Check(NativeMethods.jibarm_camera_protect(handle, target));

        /// <summary>Gives a role to a target or to "player", for the sequence that plays or else the next.</summary>
        public void BindRole(string role, string target) =>
            Check(NativeMethods.jibarm_camera_bind_role(handle, role, target));

        /// <summary>
        /// Plays a sequence over every other mode. A role that has not been bound goes to the target with its name, or
        /// to the player if the sequence says so.
        /// </summary>
        public void PlaySequence(string sequence) => Check(NativeMethods.jibarm_camera_play_sequence(handle, sequence));

        /// <summary>Goes on to the next shot, also from one that holds.</summary>
        public void NextShot() => Check(NativeMethods.jibarm_camera_next_shot(handle));

        /// <summary>Ends the sequence. The cues that are left still come.</summary>
        public void SkipSequence() => Check(NativeMethods.jibarm_camera_skip_sequence(handle));

        /// <summary>Breaks the sequence off, with no more cues, and removes its fade.</summary>
        public void StopSequence() => Check(NativeMethods.jibarm_camera_stop_sequence(handle));

        /// <summary>
        /// Fades between two opacities; the game draws that itself, from the view. <paramref name="hold"/> stays at
        /// the end, and <paramref name="audio"/> lowers the volume as the opacity rises.
        /// </summary>
        public void StartFade(double from = 0, double to = 1, double time = 1, Rgb color = default(Rgb),
                              bool hold = false, bool audio = false)
        {
            NativeFade fade = NativeFade.Create();
            fade.From = from;
            fade.To = to;
            fade.Time = time;
            fade.Color = color;
            fade.Hold = hold;
            fade.Audio = audio;
            Check(NativeMethods.jibarm_camera_start_fade(handle, ref fade));
        }

        public void StopFade() => Check(NativeMethods.jibarm_camera_stop_fade(handle));

        public void SetColorScale(Rgb scale, double time = 0) =>
            Check(NativeMethods.jibarm_camera_set_color_scale(handle, ref scale, time));
    }
}
