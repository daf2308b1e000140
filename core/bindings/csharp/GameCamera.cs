using System;
using System.Collections.Generic;

namespace Jibarm
{
    /// <summary>
    /// One player's camera, for one thread at a time. Times are in seconds. A call that the runtime refuses throws
    /// <see cref="JibarmException"/>. Once it has warmed up, a frame's calls make no garbage.
    /// </summary>
    public sealed partial class GameCamera : IDisposable
    {
        readonly CameraHandle handle;
        readonly CollisionBridge bridge = new CollisionBridge();
        readonly NameCache names = new NameCache();
        NativeEvent[] events = Array.Empty<NativeEvent>();
        DebugLine[] lines = Array.Empty<DebugLine>();

        public GameCamera(CameraBundle bundle, EngineSpace space, CameraOptions options = null)
        {
            NativeCameraOptions native = (options ?? new CameraOptions()).ToNative(space);
            Errors.Check(NativeMethods.jibarm_camera_create(HandleOf(bundle), ref native, out handle));
            handle.PointTo(bridge);
        }

        public void Dispose() => handle.Dispose();

        /// <summary>
        /// Goes on with another export. What is playing carries over by name, and the view eases to the new settings.
        /// </summary>
        public void SetBundle(CameraBundle bundle, double easeTime = 0.3) =>
            Check(NativeMethods.jibarm_camera_set_bundle(handle, HandleOf(bundle), easeTime));

        /// <summary>
        /// Whose zones, rails and placed cameras count: a level's id, "" for the project's own, or null for none.
        /// </summary>
        public void SetLevel(string level) => Check(NativeMethods.jibarm_camera_set_level(handle, level));

        /// <summary>The viewport's width over its height. It starts at 16 / 9.</summary>
        public void SetAspect(double aspect) => Check(NativeMethods.jibarm_camera_set_aspect(handle, aspect));

        /// <summary>The player's accessibility setting. It starts as the project's.</summary>
        public void SetReducedMotion(bool reduced) =>
            Check(NativeMethods.jibarm_camera_set_reduced_motion(handle, reduced));

        /// <summary>Null is an empty world.</summary>
        public void SetCollision(ICameraCollision collision)
        {
            Check(NativeMethods.jibarm_camera_set_collision(
                handle,
                collision == null ? IntPtr.Zero : CollisionBridge.SweepAddress,
                collision is IOverlapCollision ? CollisionBridge.OverlapAddress : IntPtr.Zero,
                handle.User));
            bridge.Collision = collision;
        }

        /// <summary>
        /// Call this before each update. The first also turns the aim its way, unless that has been set.
        /// </summary>
        public void SetSubject(Subject subject)
        {
            NativeSubject native = subject.ToNative();
            Check(NativeMethods.jibarm_camera_set_subject(handle, ref native));
        }

        /// <summary>
        /// In place of <see cref="SetSubject"/>, for a jump. The view arrives settled, or with <paramref name="carry"/>
        /// keeps its lag, as through a portal.
        /// </summary>
        public void Teleport(Subject subject, bool carry = false)
        {
            NativeSubject native = subject.ToNative();
            Check(NativeMethods.jibarm_camera_teleport(handle, ref native, carry));
        }

        /// <summary>Until the next subject, the view stays where it is and still turns with the aim.</summary>
        public void ClearSubject() => Check(NativeMethods.jibarm_camera_clear_subject(handle));

        /// <summary>Advances by <paramref name="dt"/>, which may be 0, and asks the collision.</summary>
        public void Update(double dt) => Check(NativeMethods.jibarm_camera_update(handle, dt));

        public CameraView View
        {
            get
            {
                Check(NativeMethods.jibarm_view_init(out NativeView view, SizeOf<NativeView>.Value));
                Check(NativeMethods.jibarm_camera_get_view(handle, ref view));
                return new CameraView(view);
            }
        }

        /// <summary>The mode on top of the stack, or "".</summary>
        public string Mode
        {
            get
            {
                using (new HandleLease(handle))
                {
                    Check(NativeMethods.jibarm_camera_get_mode(handle, out IntPtr mode));
                    return names.Read(mode);
                }
            }
        }

        /// <summary>How much of the view comes from modes whose tag is within this one, such as "Camera.Aim".</summary>
        public double GetTagShare(string tag)
        {
            Check(NativeMethods.jibarm_camera_get_tag_share(handle, tag, out double share));
            return share;
        }

        /// <summary>A named output of the modes, blended by share, or else of the graph.</summary>
        public double GetOutput(string output)
        {
            Check(NativeMethods.jibarm_camera_get_output(handle, output, out double value));
            return value;
        }

        /// <summary>Replaces a list's items with what happened in the last update, and since the one before.</summary>
        public void GetEvents(List<CameraEvent> results)
        {
            Clear(results);
            using (new HandleLease(handle))
            {
                Check(NativeMethods.jibarm_camera_get_events(handle, null, 0, out int count));
                Reserve(ref events, count);
                Check(NativeMethods.jibarm_camera_get_events(handle, events, events.Length, out count));
                for (int i = 0; i < count; ++i)
                    results.Add(new CameraEvent(events[i].Type, names.Read(events[i].Name)));
            }
        }

        /// <summary>While this is on, each update leaves lines that show why the view is where it is.</summary>
        public void SetDebug(bool on) => Check(NativeMethods.jibarm_camera_set_debug(handle, on));

        /// <summary>Replaces a list's items with the last update's lines.</summary>
        public void GetDebugLines(List<DebugLine> results)
        {
            Clear(results);
            Check(NativeMethods.jibarm_camera_get_debug_lines(handle, null, 0, out int count));
            Reserve(ref lines, count);
            Check(NativeMethods.jibarm_camera_get_debug_lines(handle, lines, lines.Length, out count));
            for (int i = 0; i < count; ++i)
                results.Add(lines[i]);
        }

        /// <summary>
        /// Records what the game does from here on, as a take. Lag, blends and the graph start afresh.
        /// </summary>
        public void StartRecording(string id) => Check(NativeMethods.jibarm_camera_start_recording(handle, id));

        /// <summary>The take as JSON, to save in the project's folder.</summary>
        public string StopRecording()
        {
            using (new HandleLease(handle))
            {
                Check(NativeMethods.jibarm_camera_stop_recording(handle, out IntPtr text));
                return NativeText.Read(text);
            }
        }

        // Using the bridge after each call also keeps it alive for that call's callbacks.
        void Check(JibarmStatus status)
        {
            bridge.ThrowFailure();
            Errors.Check(status);
        }

        static BundleHandle HandleOf(CameraBundle bundle) =>
            (bundle ?? throw new ArgumentNullException(nameof(bundle))).Handle;

        static void Clear<T>(List<T> results) => (results ?? throw new ArgumentNullException(nameof(results))).Clear();

        static void Reserve<T>(ref T[] items, int count)
        {
            if (items.Length <= count)
                items = new T[2 * count + 32];
        }
    }
}
