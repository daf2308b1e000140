using System;
using System.Runtime.InteropServices;

namespace Jibarm
{
    // The live link's messages, for a game with a socket of its own. LiveLink does all of this.
    public sealed partial class GameCamera
    {
        /// <summary>Call this each time the socket has connected. The editor lists the camera by this name.</summary>
        public void OpenLink(string name, string code = null) =>
            Check(NativeMethods.jibarm_camera_link_open(handle, name, code));

        /// <summary>What the editor asked for ends, and its last settings stay.</summary>
        public void CloseLink() => Check(NativeMethods.jibarm_camera_link_close(handle));

        /// <summary>Takes a message from the editor. Gives the new settings that it brought, or null.</summary>
        /// <exception cref="JibarmException">Such as the editor's refusal. Close the socket.</exception>
        public CameraBundle ReceiveFromLink(byte[] message)
        {
            // Some runtimes pass an empty array as null.
            byte[] bytes = NotNull(message, nameof(message)).Length > 0 ? message : new byte[1];
            Check(NativeMethods.jibarm_camera_link_receive(handle, bytes, message.Length, out BundleHandle bundle));
            if (!bundle.IsInvalid)
                return new CameraBundle(bundle);
            bundle.Dispose();
            return null;
        }

        /// <summary>The next message for the editor, or null. Do not ask while the socket is backed up.</summary>
        public byte[] NextLinkMessage()
        {
            using (new HandleLease(handle))
            {
                Check(NativeMethods.jibarm_camera_link_next_message(handle, out IntPtr bytes, out int length));
                if (length == 0)
                    return null;
                var message = new byte[length];
                Marshal.Copy(bytes, message, 0, length);
                return message;
            }
        }
    }
}
