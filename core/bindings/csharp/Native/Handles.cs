using System;
using System.Runtime.InteropServices;
using System.Text;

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
        GCHandle pinnedText;
        byte[] text = Array.Empty<byte>();

        public CameraHandle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>What the callbacks are given.</summary>
        public IntPtr User => GCHandle.ToIntPtr(user);

        // Weakly, since the game's collision often refers to its camera, which could then never be collected.
        public void PointTo(CallbackBridge bridge) => user = GCHandle.Alloc(bridge, GCHandleType.Weak);

        /// <summary>UTF-8 that native code may read after a callback has returned, until the next.</summary>
        public IntPtr Keep(string value)
        {
            int needed = Encoding.UTF8.GetMaxByteCount(value.Length) + 1;
            if (text.Length < needed)
            {
                Free(ref pinnedText);
                text = new byte[Math.Max(2 * needed, 256)];
                pinnedText = GCHandle.Alloc(text, GCHandleType.Pinned);
            }
            text[Encoding.UTF8.GetBytes(value, 0, value.Length, text, 0)] = 0;
            return pinnedText.AddrOfPinnedObject();
        }

        protected override bool ReleaseHandle()
        {
            bool destroyed = NativeMethods.jibarm_camera_destroy(handle) == JibarmStatus.Ok;
            Free(ref user);
            Free(ref pinnedText);
            return destroyed;
        }

        static void Free(ref GCHandle held)
        {
            if (held.IsAllocated)
                held.Free();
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
