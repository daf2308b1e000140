using System;
using System.Runtime.InteropServices;

namespace Jibarm
{
    /// <summary>The functions of jibarm.h. A bool argument is marshaled as four bytes, as jibarm_bool is.</summary>
    internal static class NativeMethods
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "jibarm";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr jibarm_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr jibarm_status_text(JibarmStatus status);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr jibarm_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_rotation_from_angles(
            EngineSpace space, bool ofSubject, ref Angles angles, out Quat rotation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_rotation_to_angles(
            EngineSpace space, bool ofSubject, ref Quat rotation, out Angles angles);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_bundle_load(
            byte[] text, int length, [MarshalAs(Utf8)] string name, out BundleHandle bundle);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_bundle_destroy(IntPtr bundle);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_bundle_get_warnings(BundleHandle bundle, out IntPtr text);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_bundle_get_names(
            BundleHandle bundle, NameKind kind, [Out] IntPtr[] names, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_options_init(out NativeCameraOptions options, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_create(
            BundleHandle bundle, ref NativeCameraOptions options, out CameraHandle camera);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_destroy(IntPtr camera);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_bundle(
            CameraHandle camera, BundleHandle bundle, double easeTime);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_level(CameraHandle camera, [MarshalAs(Utf8)] string level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_aspect(CameraHandle camera, double aspect);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_reduced_motion(CameraHandle camera, bool reduced);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_collision(
            CameraHandle camera, IntPtr sweep, IntPtr overlap, IntPtr user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_subject_init(out NativeSubject subject, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_subject(CameraHandle camera, ref NativeSubject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_teleport(
            CameraHandle camera, ref NativeSubject subject, bool carry);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_clear_subject(CameraHandle camera);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_look(
            CameraHandle camera, double mouseX, double mouseY, double stickX, double stickY, double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_aim(CameraHandle camera, ref Quat aim);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_aim(CameraHandle camera, out Quat aim);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_steer(
            CameraHandle camera, double stickX, double stickY, out Vec3 direction);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_action(
            CameraHandle camera, [MarshalAs(Utf8)] string action, bool held);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_action(
            CameraHandle camera, [MarshalAs(Utf8)] string action, out int held);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_control(
            CameraHandle camera, [MarshalAs(Utf8)] string control, bool down);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_context(
            CameraHandle camera, [MarshalAs(Utf8)] string context, bool active);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_parameter(
            CameraHandle camera, [MarshalAs(Utf8)] string parameter, double value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_parameter(
            CameraHandle camera, [MarshalAs(Utf8)] string parameter, out double value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_choice(
            CameraHandle camera, [MarshalAs(Utf8)] string parameter, [MarshalAs(Utf8)] string value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_add_tag(CameraHandle camera, [MarshalAs(Utf8)] string tag);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_remove_tag(CameraHandle camera, [MarshalAs(Utf8)] string tag);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_override(
            CameraHandle camera, [MarshalAs(Utf8)] string owner, [MarshalAs(Utf8)] string mode);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_clear_override(
            CameraHandle camera, [MarshalAs(Utf8)] string owner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_play_shake(
            CameraHandle camera, [MarshalAs(Utf8)] string shake, double scale, ref Vec3 origin);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_play_shake(
            CameraHandle camera, [MarshalAs(Utf8)] string shake, double scale, IntPtr noOrigin);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_stop_shake(
            CameraHandle camera, [MarshalAs(Utf8)] string shake, bool atOnce);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_start_modifier(
            CameraHandle camera, [MarshalAs(Utf8)] string modifier);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_stop_modifier(
            CameraHandle camera, [MarshalAs(Utf8)] string modifier, bool atOnce);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_focus_init(out NativeFocus focus, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_focus(CameraHandle camera, ref NativeFocus focus);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_remove_focus(CameraHandle camera, ulong objectId);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_lock(CameraHandle camera, ulong objectId);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_lock(CameraHandle camera, out ulong objectId);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_target_init(out NativeTarget target, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_target(
            CameraHandle camera, [MarshalAs(Utf8)] string name, ref NativeTarget target, [MarshalAs(Utf8)] string mode);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_remove_target(
            CameraHandle camera, [MarshalAs(Utf8)] string name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_blend_init(out NativeBlend blend, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_look_through(
            CameraHandle camera, [MarshalAs(Utf8)] string target, ref NativeBlend blend);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_fade_init(out NativeFade fade, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_start_fade(CameraHandle camera, ref NativeFade fade);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_stop_fade(CameraHandle camera);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_color_scale(
            CameraHandle camera, ref Rgb scale, double time);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_update(CameraHandle camera, double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_view_init(out NativeView view, int size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_view(CameraHandle camera, ref NativeView view);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_mode(CameraHandle camera, out IntPtr mode);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_tag_share(
            CameraHandle camera, [MarshalAs(Utf8)] string tag, out double share);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_output(
            CameraHandle camera, [MarshalAs(Utf8)] string output, out double value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_events(
            CameraHandle camera, [Out] NativeEvent[] events, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_set_debug(CameraHandle camera, bool on);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_get_debug_lines(
            CameraHandle camera, [Out] DebugLine[] lines, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_start_recording(
            CameraHandle camera, [MarshalAs(Utf8)] string id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern JibarmStatus jibarm_camera_stop_recording(CameraHandle camera, out IntPtr text);
    }
}
