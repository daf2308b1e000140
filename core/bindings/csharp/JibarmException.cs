using System;

namespace Jibarm
{
    /// <summary>The runtime refused a call, which has changed nothing.</summary>
    public sealed class JibarmException : Exception
    {
        internal JibarmException(JibarmStatus status, string message) : base(message)
        {
            Status = status;
        }

        public JibarmStatus Status { get; }
    }

    internal static class Errors
    {
        public static void Check(JibarmStatus status)
        {
            if (status == JibarmStatus.Ok)
                return;
            string why = NativeText.Read(NativeMethods.jibarm_last_error());
            throw new JibarmException(
                status, why.Length > 0 ? why : NativeText.Read(NativeMethods.jibarm_status_text(status)));
        }
    }
}
