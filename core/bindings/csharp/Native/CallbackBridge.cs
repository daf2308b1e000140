using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using AOT;
#endif

namespace Jibarm
{
    /// <summary>
    /// Takes the runtime's calls to the game's collision and modifiers. The callbacks are static and marked, as
    /// ahead-of-time compilers such as IL2CPP need, and an exception waits here until the native call has returned.
    /// </summary>
    internal sealed class CallbackBridge
    {
        // These fields keep the delegates alive for as long as native code has their addresses.
        static readonly SweepCallback SweepDelegate = OnSweep;
        static readonly OverlapCallback OverlapDelegate = OnOverlap;
        static readonly ModifyViewCallback ModifyViewDelegate = OnModifyView;
        static readonly ModifyLookCallback ModifyLookDelegate = OnModifyLook;
        public static readonly IntPtr SweepAddress = Marshal.GetFunctionPointerForDelegate(SweepDelegate);
        public static readonly IntPtr OverlapAddress = Marshal.GetFunctionPointerForDelegate(OverlapDelegate);
        public static readonly IntPtr ModifyViewAddress = Marshal.GetFunctionPointerForDelegate(ModifyViewDelegate);
        public static readonly IntPtr ModifyLookAddress = Marshal.GetFunctionPointerForDelegate(ModifyLookDelegate);

        readonly CameraHandle handle;
        readonly NameCache names;
        long[] skipped = new long[64];
        Exception failure;

        public CallbackBridge(CameraHandle handle, NameCache names)
        {
            this.handle = handle;
            this.names = names;
            handle.PointTo(this);
        }

        public ICameraCollision Collision { get; set; }
        public ViewModifier ModifyView { get; set; }
        public LookModifier ModifyLook { get; set; }

        public void ThrowFailure()
        {
            Exception thrown = failure;
            if (thrown == null)
                return;
            failure = null;
            ExceptionDispatchInfo.Capture(thrown).Throw();
        }

        [MonoPInvokeCallback(typeof(SweepCallback))]
        static bool OnSweep(IntPtr user, ref Sweep sweep, ref NativeFilter filter, ref NativeHit hit)
        {
            CallbackBridge bridge = Find(user);
            try
            {
                return bridge != null && bridge.Collision.Sweep(sweep, bridge.Read(filter), out Hit found) &&
                       bridge.Write(found, ref hit);
            }
            catch (Exception exception)
            {
                bridge.failure = exception;
                return false;
            }
        }

        [MonoPInvokeCallback(typeof(OverlapCallback))]
        static bool OnOverlap(IntPtr user, ref Pyramid pyramid, ref NativeFilter filter, ref NativeHit hit)
        {
            CallbackBridge bridge = Find(user);
            try
            {
                return bridge?.Collision is IOverlapCollision solids &&
                       solids.Overlap(pyramid, bridge.Read(filter), out Hit found) && bridge.Write(found, ref hit);
            }
            catch (Exception exception)
            {
                bridge.failure = exception;
                return false;
            }
        }

        [MonoPInvokeCallback(typeof(ModifyViewCallback))]
        static bool OnModifyView(IntPtr user, IntPtr modifier, double strength, double dt, ref ModifiedView view)
        {
            CallbackBridge bridge = Find(user);
            try
            {
                // A callback that throws halfway then changes nothing.
                ModifiedView changed = view;
                bool skips = bridge != null &&
                             bridge.ModifyView(bridge.names.Read(modifier), strength, dt, ref changed);
                view = changed;
                return skips;
            }
            catch (Exception exception)
            {
                bridge.failure = exception;
                return false;
            }
        }

        [MonoPInvokeCallback(typeof(ModifyLookCallback))]
        static void OnModifyLook(IntPtr user, IntPtr modifier, double strength, ref Angles turn)
        {
            CallbackBridge bridge = Find(user);
            try
            {
                if (bridge != null)
                    turn = bridge.ModifyLook(bridge.names.Read(modifier), strength, turn);
            }
            catch (Exception exception)
            {
                bridge.failure = exception;
            }
        }

        /// <summary>Null once a callback of this call has failed.</summary>
        static CallbackBridge Find(IntPtr user) =>
            GCHandle.FromIntPtr(user).Target is CallbackBridge bridge && bridge.failure == null ? bridge : null;

        CollisionFilter Read(NativeFilter filter)
        {
            if (skipped.Length < filter.SkippedCount)
                skipped = new long[2 * filter.SkippedCount];
            if (filter.SkippedCount > 0)
                Marshal.Copy(filter.Skipped, skipped, 0, filter.SkippedCount);
            return new CollisionFilter(filter.World, filter.Characters, skipped, filter.SkippedCount);
        }

        bool Write(Hit found, ref NativeHit hit)
        {
            hit.Kind = found.Kind;
            hit.ObjectId = found.ObjectId;
            hit.Fraction = found.Fraction;
            hit.Normal = found.Normal;
            hit.Name = found.Name == null ? IntPtr.Zero : handle.Keep(found.Name);
            return true;
        }
    }

#if !UNITY_5_3_OR_NEWER
    /// <summary>Mono's ahead-of-time compiler knows this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type)
        {
            Type = type;
        }

        public Type Type { get; }
    }
#endif
}
