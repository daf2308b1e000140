using UnityEngine;

namespace Jibarm
{
    /// <summary>Makes a camera a physical one while its view has a shift or an aperture.</summary>
    internal sealed class PhysicalLens
    {
        readonly Camera camera;
        Settings? own;

        public PhysicalLens(Camera camera)
        {
            this.camera = camera;
        }

        /// <summary>False when it leaves the field of view to the caller.</summary>
        public bool Show(in CameraView view)
        {
            bool blurs = view.Aperture > 0 && view.FocusDistance > 0;
            if (view.Orthographic || (!blurs && view.ShiftX == 0 && view.ShiftY == 0))
            {
                Restore();
                return false;
            }
            own = own ?? Read();
            Write(new Settings
            {
                IsPhysical = true,
                GateFit = Camera.GateFitMode.Vertical,
                Sensor = new Vector2((float)view.SensorWidth, (float)view.SensorHeight),
                Shift = new Vector2((float)view.ShiftX, (float)view.ShiftY),
                FocusDistance = blurs ? (float)view.FocusDistance : own.Value.FocusDistance,
                Aperture = blurs ? Mathf.Clamp((float)view.Aperture, Camera.kMinAperture, Camera.kMaxAperture)
                                 : own.Value.Aperture,
            });
            camera.focalLength = (float)view.FocalLength;
            return true;
        }

        /// <summary>Gives the camera the game's own settings back.</summary>
        public void Restore()
        {
            if (own.HasValue && camera != null)
                Write(own.Value);
            own = null;
        }

        Settings Read() => new Settings
        {
            IsPhysical = camera.usePhysicalProperties,
            GateFit = camera.gateFit,
            Sensor = camera.sensorSize,
            Shift = camera.lensShift,
            FocusDistance = camera.focusDistance,
            Aperture = camera.aperture,
        };

        void Write(Settings settings)
        {
            camera.usePhysicalProperties = settings.IsPhysical;
            camera.gateFit = settings.GateFit;
            camera.sensorSize = settings.Sensor;
            camera.lensShift = settings.Shift;
            camera.focusDistance = settings.FocusDistance;
            camera.aperture = settings.Aperture;
        }

        struct Settings
        {
            public bool IsPhysical;
            public Camera.GateFitMode GateFit;
            public Vector2 Sensor, Shift;
            public float FocusDistance, Aperture;
        }
    }
}
