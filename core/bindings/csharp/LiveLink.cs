using System;
using System.Diagnostics;

namespace Jibarm
{
    /// <summary>
    /// Lets the editor tune a camera and watch it. It connects about once a second, never waits, and touches the camera
    /// only within its own calls. Leave it out of a release build, and dispose of it before the camera.
    /// </summary>
    public sealed class LiveLink : IDisposable
    {
        public static readonly string DefaultAddress = "ws://127.0.0.1:" + NativeMethods.LinkPort;
        const int RetryMilliseconds = 1000;

        readonly GameCamera camera;
        readonly string name, code;
        readonly Uri address;
        readonly Stopwatch clock = Stopwatch.StartNew();
        long nextTry;
        EditorSocket socket;
        bool isOpen;
        string toldProblem;

        /// <summary>
        /// The editor lists the camera by <paramref name="name"/>. A game on another machine needs the editor's address
        /// and its pairing <paramref name="code"/>.
        /// </summary>
        public LiveLink(GameCamera camera, string name, string address = null, string code = null)
        {
            this.camera = camera ?? throw new ArgumentNullException(nameof(camera));
            this.name = string.IsNullOrEmpty(name) ? "Game" : name;
            this.code = code;
            if (!Uri.TryCreate(address ?? DefaultAddress, UriKind.Absolute, out this.address) ||
                (this.address.Scheme != "ws" && this.address.Scheme != "wss"))
                throw new ArgumentException($"the link's address must be like {DefaultAddress}, and not \"{address}\"");
        }

        /// <summary>The camera has taken new settings. The listener may keep their bundle, or dispose of it.</summary>
        public event Action<CameraBundle> BundleTaken;
        /// <summary>Such as why the editor refused. It is raised once however often that recurs.</summary>
        public event Action<string> Failed;

        /// <summary>The camera plays the settings of an editor that is there now, and takes no others.</summary>
        public bool IsLinked { get; private set; }

        /// <summary>The editor's last settings stay.</summary>
        public void Dispose()
        {
            Close();
            nextTry = long.MaxValue;
        }

        /// <summary>Call this once a frame, also in a pause. It may ask the camera's collision.</summary>
        public void Poll()
        {
            if (socket == null && clock.ElapsedMilliseconds >= nextTry)
                socket = new EditorSocket(address);
            EditorSocket polled = socket;
            if (polled == null)
                return;
            // Read first, so that what came just before the end is still taken.
            bool hasEnded = polled.HasEnded;
            if (!isOpen && polled.HasConnected)
            {
                camera.OpenLink(name, code);
                isOpen = true;
            }
            while (isOpen && polled.TryReceive(out byte[] message))
                Take(message);
            if (hasEnded && socket != null)
                Close();
            while (isOpen && !polled.IsBackedUp && camera.NextLinkMessage() is byte[] next)
                polled.Send(next);
        }

        void Take(byte[] message)
        {
            CameraBundle bundle;
            try
            {
                bundle = camera.ReceiveFromLink(message);
            }
            catch (JibarmException fault)
            {
                Close();
                bool isNews = toldProblem != fault.Message;
                toldProblem = fault.Message;
                if (isNews)
                    Failed?.Invoke(fault.Message);
                return;
            }
            if (bundle == null)
                return;
            IsLinked = true;
            toldProblem = null;
            if (BundleTaken != null)
                BundleTaken(bundle);
            else
                bundle.Dispose();
        }

        void Close()
        {
            socket?.Dispose();
            socket = null;
            nextTry = clock.ElapsedMilliseconds + RetryMilliseconds;
            bool wasOpen = isOpen;
            isOpen = IsLinked = false;
            if (wasOpen)
                camera.CloseLink();
        }
    }
}
