using System.Collections.Generic;
using UnityEngine;

namespace Jibarm
{
    /// <summary>Passes the devices on to a camera, whose project binds their controls to actions.</summary>
    internal sealed class PlayerControls
    {
        readonly HashSet<string> held = new HashSet<string>();
        readonly GameCamera camera;

        public PlayerControls(GameCamera camera)
        {
            this.camera = camera;
        }

        /// <summary>Gives the direction to move in.</summary>
        public Vector3 Read(float dt)
        {
            Devices.Read(this, out Vector2 mouse, out float wheel, out Vector2 look, out Vector2 move);
            // A wheel has no release.
            if (wheel != 0)
            {
                Set(wheel > 0 ? "WheelUp" : "WheelDown", true);
                Set(wheel > 0 ? "WheelUp" : "WheelDown", false);
            }
            camera.Look(mouse.x, mouse.y, Tilt(look.x), Tilt(look.y), dt);
            return camera.Steer(Tilt(move.x), Tilt(move.y));
        }

        public void Set(string control, bool down)
        {
            if (down ? held.Add(control) : held.Remove(control))
                camera.SetControl(control, down);
        }

        public void Release()
        {
            foreach (string control in held)
                camera.SetControl(control, false);
            held.Clear();
        }

        static float Tilt(float axis) => Mathf.Clamp(axis, -1, 1);
    }
}
