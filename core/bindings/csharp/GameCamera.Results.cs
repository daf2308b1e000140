using System;
using System.Collections.Generic;

namespace Jibarm
{
    // What a game reads from a camera.
    public sealed partial class GameCamera
    {
        NativeEvent[] events;
        NativeOverride[] overrides;
        NativeShare[] shares;
        NativeOccluder[] occluders;
        DebugLine[] lines;

        // Making a delegate for each call would be garbage.
        static readonly ListCall<NativeEvent> ListEvents = NativeMethods.jibarm_camera_get_events;
        static readonly ListCall<NativeOverride> ListOverrides = NativeMethods.jibarm_camera_get_overrides;
        static readonly ListCall<NativeShare> ListShares = NativeMethods.jibarm_camera_get_stack;
        static readonly ListCall<NativeOccluder> ListOccluders = NativeMethods.jibarm_camera_get_occluders;
        static readonly ListCall<DebugLine> ListLines = NativeMethods.jibarm_camera_get_debug_lines;

        delegate JibarmStatus ListCall<T>(CameraHandle camera, T[] items, int capacity, out int count);

        /// <summary>What to draw: the result of the last update.</summary>
        public CameraView View
        {
            get
            {
                CameraView view = CameraView.Create();
                Check(NativeMethods.jibarm_camera_get_view(handle, ref view));
                return view;
            }
        }

        /// <summary>The result of the update before, for motion vectors.</summary>
        public CameraView PreviousView
        {
            get
            {
                CameraView view = CameraView.Create();
                Check(NativeMethods.jibarm_camera_get_previous_view(handle, ref view));
                return view;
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

        /// <summary>The sequence that plays, or "".</summary>
        public string Sequence
        {
            get
            {
                using (new HandleLease(handle))
                {
                    Check(NativeMethods.jibarm_camera_get_sequence(handle, out IntPtr sequence));
                    return names.Read(sequence);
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
        public void GetEvents(List<CameraEvent> results) =>
            Fill(results, ListEvents, ref events, (each, cache) => new CameraEvent(each.Type, cache.Read(each.Name)));

        /// <summary>Replaces a list's items with the overrides, from the oldest to the winner.</summary>
        public void GetOverrides(List<ModeOverride> results) =>
            Fill(results, ListOverrides, ref overrides,
                 (each, cache) => new ModeOverride(cache.Read(each.Owner), cache.Read(each.Mode), each.FromAction));

        /// <summary>Replaces a list's items with the modes that make up the player's view, from the top down.</summary>
        public void GetStack(List<ModeShare> results) =>
            Fill(results, ListShares, ref shares, (each, cache) => new ModeShare(cache.Read(each.Mode), each.Share));

        /// <summary>Replaces a list's items with what is between the camera and the subject, to be faded.</summary>
        public void GetOccluders(List<Occluder> results) =>
            Fill(results, ListOccluders, ref occluders, (each, _) => new Occluder(each.ObjectId, each.Opacity));

        /// <summary>The latest one, or null before the first. The project says when one is made.</summary>
        public NetworkReport? NetworkReport
        {
            get
            {
                var report = Jibarm.NetworkReport.Create();
                JibarmStatus status = NativeMethods.jibarm_camera_get_network_report(handle, ref report);
                if (status == JibarmStatus.State)
                    return null;
                Check(status);
                return report;
            }
        }

        /// <summary>The rotation of a report that any camera in the same level has made.</summary>
        public Quat UnpackRotation(uint packed)
        {
            Check(NativeMethods.jibarm_camera_unpack_rotation(handle, packed, out Quat rotation));
            return rotation;
        }

        /// <summary>While this is on, each update leaves lines that show why the view is where it is.</summary>
        public void SetDebug(bool on) => Check(NativeMethods.jibarm_camera_set_debug(handle, on));

        /// <summary>Replaces a list's items with the last update's lines.</summary>
        public void GetDebugLines(List<DebugLine> results) => Fill(results, ListLines, ref lines, (each, _) => each);

        void Fill<TNative, T>(List<T> results, ListCall<TNative> list, ref TNative[] buffer,
                              Func<TNative, NameCache, T> convert)
        {
            NotNull(results, nameof(results)).Clear();
            using (new HandleLease(handle))
            {
                Check(list(handle, null, 0, out int count));
                if (buffer == null || buffer.Length < count)
                    buffer = new TNative[2 * count + 32];
                Check(list(handle, buffer, buffer.Length, out count));
                for (int i = 0; i < count; ++i)
                    results.Add(convert(buffer[i], names));
            }
        }
    }
}
