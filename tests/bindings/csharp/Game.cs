using System;
using System.Collections.Generic;

namespace Jibarm.Tests
{
    /// <summary>Stops every thick sphere halfway.</summary>
    sealed class Wall : IOverlapCollision
    {
        public Action OnSweep { get; set; }
        public Action OnOverlap { get; set; }
        public CollisionFilter Filter { get; private set; }

        public bool Sweep(Sweep sweep, CollisionFilter filter, out Hit hit)
        {
            OnSweep?.Invoke();
            Filter = filter;
            hit = new Hit { Fraction = 0.5 };
            return sweep.Radius > 0.05;
        }

        public bool Overlap(Pyramid pyramid, CollisionFilter filter, out Hit hit)
        {
            OnOverlap?.Invoke();
            hit = default(Hit);
            return false;
        }
    }

    /// <summary>A loop that makes every kind of call on every frame.</summary>
    sealed class Game
    {
        readonly GameCamera camera;
        readonly List<CameraEvent> events = new List<CameraEvent>(64);
        readonly List<DebugLine> lines = new List<DebugLine>(256);

        public Game(GameCamera camera)
        {
            this.camera = camera;
            camera.SetCollision(new Wall());
            camera.SetDebug(true);
        }

        public CameraView View { get; private set; }
        public string Mode { get; private set; }
        public int EventCount { get; private set; }

        public void Play(int frames)
        {
            for (int frame = 0; frame < frames; ++frame)
            {
                camera.Look(3, 0, 0.5, 0, 0.016);
                camera.SetAction("aim", frame % 50 < 20);
                camera.SetParameter("zoom", camera.GetTagShare("Camera.Aim"));
                camera.SetParameter("shoulder", frame % 40 < 20 ? "left" : "right");
                camera.PlayShake("blast", new Vec3(1, 1, 1));
                camera.SetFocus(new Focus { ObjectId = 5, Position = new Vec3(0, 1, 5) });
                camera.SetTarget("tower", new Target { Position = camera.Steer(0, 1), Rotation = camera.Aim });
                camera.SetSubject(new Subject { Position = new Vec3(frame * 0.01, 0.9, 0), ObjectId = 3 });
                camera.Update(0.016);
                camera.GetEvents(events);
                camera.GetDebugLines(lines);
                View = camera.View;
                Mode = camera.Mode;
                EventCount += events.Count;
            }
        }
    }
}
