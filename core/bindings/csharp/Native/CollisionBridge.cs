using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using AOT;
#endif

namespace Jibarm
{
    /// <summary>
    /// Takes the runtime's queries to the game's collision. The callbacks are static and marked, as ahead-of-time
    /// compilers such as IL2CPP need, and an exception waits here until the native call has returned.
    /// </summary>
    internal sealed class CollisionBridge
    {
        // These fields keep the delegates alive for as long as native code has their addresses.
        static readonly SweepCallback SweepDelegate = OnSweep;
        static readonly OverlapCallback OverlapDelegate = OnOverlap;
        public static readonly IntPtr SweepAddress = Marshal.GetFunctionPointerForDelegate(SweepDelegate);
        public static readonly IntPtr OverlapAddress = Marshal.GetFunctionPointerForDelegate(OverlapDelegate);

        long[] skipped = new long[64];
        Exception failure;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int SweepCallback(IntPtr user, ref Sweep sweep, ref NativeFilter filter, ref NativeHit hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int OverlapCallback(IntPtr user, ref Pyramid pyramid, ref NativeFilter filter, ref NativeHit hit);

        public ICameraCollision Collision { get; set; }

        public void ThrowFailure()
        {
            Exception thrown = failure;
            if (thrown == null)
                return;
            failure = null;
            ExceptionDispatchInfo.Capture(thrown).Throw();
        }

        [MonoPInvokeCallback(typeof(SweepCallback))]
        static int OnSweep(IntPtr user, ref Sweep sweep, ref NativeFilter filter, ref NativeHit hit)
        {
            CollisionBridge bridge = Find(user);
            try
            {
                return bridge != null && bridge.Collision.Sweep(sweep, bridge.Read(filter), out Hit found)
                    ? Write(found, ref hit)
                    : 0;
            }
            catch (Exception exception)
            {
                bridge.failure = exception;
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(OverlapCallback))]
        static int OnOverlap(IntPtr user, ref Pyramid pyramid, ref NativeFilter filter, ref NativeHit hit)
        {
            CollisionBridge bridge = Find(user);
            try
            {
                return bridge?.Collision is IOverlapCollision solids &&
                       solids.Overlap(pyramid, bridge.Read(filter), out Hit found)
                    ? Write(found, ref hit)
                    : 0;
            }
            catch (Exception exception)
            {
                bridge.failure = exception;
                return 0;
            }
        }

        /// <summary>Null once a callback of this call has failed.</summary>
        static CollisionBridge Find(IntPtr user) =>
            GCHandle.FromIntPtr(user).Target is CollisionBridge bridge && bridge.failure == null ? bridge : null;

        CollisionFilter Read(NativeFilter filter)
        {
            if (skipped.Length < filter.SkippedCount)
                skipped = new long[2 * filter.SkippedCount];
            if (filter.SkippedCount > 0)
                Marshal.Copy(filter.Skipped, skipped, 0, filter.SkippedCount);
            return new CollisionFilter(filter.World != 0, filter.Characters != 0, skipped, filter.SkippedCount);
        }

        static int Write(Hit found, ref NativeHit hit)
        {
            hit.Kind = found.Kind;
            hit.Object = found.ObjectId;
            hit.Fraction = found.Fraction;
            hit.Normal = found.Normal;
            return 1;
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
