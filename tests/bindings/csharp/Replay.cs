using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Jibarm.Tests
{
    /// <summary>The C# host of the conformance test.</summary>
    static class Replay
    {
        public static void Run(string[] args)
        {
            var space = (EngineSpace)int.Parse(args[1]);
            using (var bundle = new CameraBundle(File.ReadAllBytes(args[0])))
            using (var camera = new GameCamera(bundle, space))
            {
                camera.SetAspect(double.Parse(args[2]));
                if (args.Length > 3)
                    camera.SetCollision(new LevelCollision(args[3], args[4], space));
                for (string line; (line = Console.ReadLine()) != null;)
                {
                    string[] words = line.Split(' ');
                    Perform(camera, words[0], words[1], words[2], words.Skip(3).Select(double.Parse).ToArray());
                }
            }
        }

        static void Perform(GameCamera camera, string call, string a, string b, double[] n)
        {
            switch (call)
            {
                case "aim": camera.Aim = Rotation(n, 0); break;
                case "look": camera.Look(n[0], n[1], n[2], n[3], n[4]); break;
                case "subject":
                    camera.SetSubject(
                        new Subject { Position = Vector(n, 0), Velocity = Vector(n, 3), Rotation = Rotation(n, 6) });
                    break;
                case "focus":
                    camera.SetFocus(new Focus { Position = Vector(n, 0), Radius = n[3], ObjectId = (ulong)n[4] });
                    break;
                case "lock": camera.Lock = n[0] == 0 ? (ulong?)null : (ulong)n[0]; break;
                case "parameter": camera.SetParameter(a, n[0]); break;
                case "choice": camera.SetParameter(a, b); break;
                case "override": camera.SetOverride(a, b); break;
                case "clear": camera.ClearOverride(a); break;
                case "shake": camera.PlayShake(a, Vector(n, 1), n[0]); break;
                case "action": camera.SetAction(a, n[0] != 0); break;
                case "update": Update(camera, n[0]); break;
                default: throw new ArgumentException($"there is no call {call}");
            }
        }

        static Vec3 Vector(double[] n, int i) => new Vec3(n[i], n[i + 1], n[i + 2]);

        static Quat Rotation(double[] n, int i) => new Quat(n[i], n[i + 1], n[i + 2], n[i + 3]);

        static void Update(GameCamera camera, double dt)
        {
            camera.Update(dt);
            CameraView view = camera.View;
            Vec3 p = view.Position;
            Quat q = view.Rotation;
            double[] numbers = { p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, view.Fov, view.NearDistance };
            Console.WriteLine($"{camera.Mode} {string.Join(" ", numbers.Select(number => number.ToString("R")))}");
        }
    }

    /// <summary>Answers in managed code, as a game does, by asking the collision that simulate uses.</summary>
    sealed class LevelCollision : IOverlapCollision
    {
        const string Library = "conformance_level";
        readonly IntPtr level;
        readonly IntPtr skipped = Marshal.AllocHGlobal(1024 * sizeof(ulong));

        public LevelCollision(string file, string blockers, EngineSpace space)
        {
            level = openLevel(file, blockers, space);
            if (level == IntPtr.Zero)
                throw new IOException($"cannot load {file}");
        }

        public bool Sweep(Sweep sweep, CollisionFilter filter, out Hit hit)
        {
            NativeFilter counted = ToNative(filter);
            return Report(sweepLevel(level, ref sweep, ref counted, out NativeHit found), found, out hit);
        }

        public bool Overlap(Pyramid pyramid, CollisionFilter filter, out Hit hit)
        {
            NativeFilter counted = ToNative(filter);
            return Report(overlapLevel(level, ref pyramid, ref counted, out NativeHit found), found, out hit);
        }

        NativeFilter ToNative(CollisionFilter filter)
        {
            for (int i = 0; i < filter.SkippedCount; ++i)
                Marshal.WriteInt64(skipped, i * sizeof(ulong), (long)filter.GetSkipped(i));
            return new NativeFilter
            {
                World = filter.World ? 1 : 0,
                Characters = filter.Characters ? 1 : 0,
                SkippedCount = filter.SkippedCount,
                Skipped = skipped,
            };
        }

        static bool Report(bool isHit, NativeHit found, out Hit hit)
        {
            hit =
                new Hit { Fraction = found.Fraction, Normal = found.Normal, Kind = found.Kind, ObjectId = found.Object };
            return isHit;
        }

        [DllImport(Library)]
        static extern IntPtr openLevel(string file, string blockers, EngineSpace space);

        [DllImport(Library)]
        static extern bool sweepLevel(IntPtr level, ref Sweep sweep, ref NativeFilter filter, out NativeHit hit);

        [DllImport(Library)]
        static extern bool overlapLevel(IntPtr level, ref Pyramid pyramid, ref NativeFilter filter, out NativeHit hit);
    }
}
