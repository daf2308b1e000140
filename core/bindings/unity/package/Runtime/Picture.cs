using System;
using UnityEngine;

namespace Jibarm
{
    /// <summary>Shows a view through one of Unity's cameras, with its bars and its fade.</summary>
    internal sealed class Picture
    {
        readonly Camera camera;
        readonly PhysicalLens lens;
        Rect whole;
        bool hasBars;

        public Picture(Camera camera)
        {
            this.camera = camera;
            lens = new PhysicalLens(camera);
        }

        public void RestoreLens() => lens.Restore();

        /// <summary>Gives the viewport's aspect ratio.</summary>
        public float RemoveBars()
        {
            if (hasBars)
                camera.rect = whole;
            hasBars = false;
            return Mathf.Clamp(camera.aspect, 0.01f, 100);
        }

        public void Show(in CameraView view, float viewportAspect)
        {
            // With parallel rays, a shift is the same as a move.
            float flatHeight = view.Orthographic ? 2 * (float)view.OrthoSize : 0;
            Vector3 shift = (Vector3)view.Right * (float)(view.ShiftX * view.Aspect) +
                            (Vector3)view.Up * (float)view.ShiftY;
            camera.transform.SetPositionAndRotation((Vector3)view.Position + shift * flatHeight, view.Rotation);
            bool isPhysical = lens.Show(view);
            camera.orthographic = view.Orthographic;
            if (view.Orthographic)
                camera.orthographicSize = (float)view.OrthoSize;
            else if (!isPhysical)
                camera.fieldOfView = (float)view.Fov;
            camera.nearClipPlane = (float)view.NearDistance;
            camera.farClipPlane = (float)view.FarDistance;

            float wider = (float)view.Aspect / viewportAspect;
            whole = camera.rect;
            hasBars = Math.Abs(wider - 1) > 0.001;
            if (!hasBars)
                return;
            float width = whole.width * Math.Min(wider, 1), height = whole.height / Math.Max(wider, 1);
            camera.rect = new Rect(whole.x + (whole.width - width) / 2, whole.y + (whole.height - height) / 2, width,
                                   height);
        }

        /// <summary>In OnGUI, which is the one way to draw that every render pipeline has.</summary>
        public void DrawOver(in CameraView view, bool withFade)
        {
            if (!camera.enabled || camera.targetTexture != null)
                return;
            Rect shown = camera.rect;
            if (hasBars)
            {
                // No camera clears these.
                bool beside = shown.width < whole.width;
                float width = beside ? shown.x - whole.x : whole.width;
                float height = beside ? whole.height : shown.y - whole.y;
                Fill(new Rect(whole.x, whole.y, width, height), Color.black);
                Fill(new Rect(whole.xMax - width, whole.yMax - height, width, height), Color.black);
            }
            if (withFade && view.FadeOpacity > 0)
            {
                Color color = view.FadeColor;
                color.a = (float)view.FadeOpacity;
                Fill(shown, color);
            }
        }

        // A viewport counts from the bottom, and the GUI from the top.
        static void Fill(Rect part, Color color)
        {
            Color before = GUI.color;
            GUI.color = color;
            GUI.DrawTexture(new Rect(part.x * Screen.width, (1 - part.yMax) * Screen.height, part.width * Screen.width,
                                     part.height * Screen.height), Texture2D.whiteTexture);
            GUI.color = before;
        }
    }
}
