using System;
using UnityEngine;

namespace Jibarm
{
    /// <summary>Keeps a <see cref="LiveLink"/> as a camera's inspector asks.</summary>
    internal sealed class EditorLink : IDisposable
    {
        readonly JibarmCamera owner;
        readonly Action<CameraBundle> takeUp;
        LiveLink link;
        bool isOn;
        string name, address, code;

        public EditorLink(JibarmCamera owner, Action<CameraBundle> takeUp)
        {
            this.owner = owner;
            this.takeUp = takeUp;
        }

        public bool IsLinked => link != null && link.IsLinked;

        public void Dispose()
        {
            link?.Dispose();
            link = null;
            isOn = false;
        }

        public void Poll(GameCamera core)
        {
            // WebGL has no sockets.
            bool isWanted = owner.liveLink && Debug.isDebugBuild && Application.platform != RuntimePlatform.WebGLPlayer;
            if (isOn && (!isWanted || name != owner.linkName || address != owner.linkAddress || code != owner.linkCode))
                Dispose();
            if (isWanted && !isOn)
                Start(core);
            link?.Poll();
        }

        void Start(GameCamera core)
        {
            isOn = true;
            name = owner.linkName;
            address = owner.linkAddress;
            code = owner.linkCode;
            try
            {
                string shown = string.IsNullOrEmpty(name) ? owner.name + " in " + Application.productName : name;
                link = new LiveLink(core, shown, address, code);
                link.BundleTaken += takeUp;
                link.Failed += Warn;
            }
            catch (ArgumentException fault)
            {
                Warn(fault.Message);
            }
        }

        void Warn(string problem) => Debug.LogWarning("Jibarm: " + problem, owner);
    }
}
