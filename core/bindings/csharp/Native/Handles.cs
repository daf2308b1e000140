using System;
using System.Runtime.InteropServices;

namespace Jibarm
{
    internal sealed class BundleHandle : SafeHandle
    {
        public BundleHandle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => NativeMethods.jibarm_bundle_destroy(handle) == JibarmStatus.Ok;
    }

    internal sealed class CameraHandle : SafeHandle
    {
        GCHandle user;

        public CameraHandle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>What the callbacks are given.</summary>
        public IntPtr User => GCHandle.ToIntPtr(user);

        // Weakly, since the game's collision often refers to its camera, which could then never be collected.
        public void PointTo(CollisionBridge bridge) => user = GCHandle.Alloc(bridge, GCHandleType.Weak);

        protected override bool ReleaseHandle()
        {
            bool destroyed = NativeMethods.jibarm_camera_destroy(handle) == JibarmStatus.Ok;
            if (user.IsAllocated)
                user.Free();
            return destroyed;
        }
    }

    /// <summary>Keeps a native object from being destroyed while text that it owns is read.</summary>
    internal readonly struct HandleLease : IDisposable
    {
        readonly SafeHandle handle;

        public HandleLease(SafeHandle handle)
        {
            bool added = false;
            handle.DangerousAddRef(ref added);
            this.handle = handle;
        }

        public void Dispose() => handle.DangerousRelease();
    }
}
