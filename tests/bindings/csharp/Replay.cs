using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Jibarm.Tests
{
    /// <summary>The C# host of the conformance test.</summary>
    sealed class Replay
    {
        readonly CameraBundle bundle;
        readonly EngineSpace space;
        readonly double aspect;
        readonly LevelCollision level;
        GameCamera camera;
        GameCamera saved;

        public Replay(string[] args)
        {
            bundle = new CameraBundle(File.ReadAllBytes(args[0]));
            space = (EngineSpace)int.Parse(args[1]);
            aspect = double.Parse(args[2]);
            level = args.Length > 3 ? new LevelCollision(args[3], args[4], space) : null;
        }

        public void Run()
        {
            Create(null);
            for (string line; (line = Console.ReadLine()) != null;)
            {
                string[] words = line.Split(' ');
                Perform(words[0], words[1], words[2], words.Skip(3).Select(double.Parse).ToArray());
            }
        }

        void Create(CameraOptions options)
        {
            camera = new GameCamera(bundle, space, options);
            camera.SetAspect(aspect);
            camera.SetCollision(level);
            camera.SetModifierCallbacks(ModifyView, ModifyLook);
        }

        static bool ModifyView(string modifier, double strength, double dt, ref ModifiedView view)
        {
            view.Fov -= strength * modifier.Length;
            view.Position = new Vec3(view.Position.X, view.Position.Y + dt, view.Position.Z);
            return strength == 1;
        }

        static Angles ModifyLook(string modifier, double strength, Angles turn) =>
            new Angles(turn.Pitch, turn.Yaw * (1 - strength / modifier.Length), turn.Roll);

        void Perform(string call, string a, string b, double[] n)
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
                case "update": Update(n[0]); break;
                case "waiting": Create(new CameraOptions { WaitForPlayer = true, Role = (CameraRole)n[0] }); break;
                case "supply": camera.Supply((StartupFact)n[0]); break;
                case "request": camera.Request(a); break;
                case "save": saved = camera.Clone(); break;
                case "restore": camera.CopyFrom(saved); break;
                case "swap":
                    using (GameCamera original = camera)
                        camera = original.Clone();
                    break;
                case "options":
                    camera.SetPlayerOptions(new PlayerOptions
                    {
                        MouseX = n[0], InvertMouseY = n[1] != 0, StickX = n[2], Aiming = n[3], LookDeadZone = n[4],
                        FovScale = n[5], ShakeScale = n[6],
                    });
                    break;
                case "shift": camera.ShiftOrigin(Vector(n, 0)); break;
                case "rebind": camera.Rebind("character", a, b); break;
                case "control": camera.SetControl(a, n[0] != 0); break;
                case "tag": camera.AddTag(a); break;
                case "stack": camera.SetStackEnabled(n[0] != 0); break;
                case "offset": camera.SetOffset(n[0], n[1], n[2], new Angles(0, n[3], 0), n[4]); break;
                case "noOffset": camera.ClearOffset(); break;
                case "fovOffset": camera.AddFovOffset(n[0]); break;
                case "lockFov": camera.LockFov(n[0] == 0 ? (double?)null : n[0]); break;
                case "addModifier":
                    camera.AddModifier(a, new ModifierOptions { Priority = (int)n[0], TimeIn = n[1] });
                    break;
                case "removeModifier": camera.RemoveModifier(a); break;
                case "target":
                    camera.SetTarget(a, new Target
                    {
                        Position = Vector(n, 0), Radius = n[3], HalfHeight = n[4], ObjectId = (ulong)n[5],
                        Rotation = Rotation(n, 6),
                    });
                    break;
                case "role": camera.BindRole(a, b); break;
                case "sequence": camera.PlaySequence(a); break;
                case "nextShot": camera.NextShot(); break;
                case "interface": camera.SetInterface(a == "-" ? null : a); break;
                case "protect": camera.Protect(a == "-" ? null : a); break;
                case "mark": Print((int)bundle.GetMark(a)); break;
                case "report": Report(); break;
                default: throw new ArgumentException($"there is no call {call}");
            }
        }

        static Vec3 Vector(double[] n, int i) => new Vec3(n[i], n[i + 1], n[i + 2]);

        static Quat Rotation(double[] n, int i) => new Quat(n[i], n[i + 1], n[i + 2], n[i + 3]);

        void Update(double dt)
        {
            camera.Update(dt);
            CameraView view = camera.View;
            Quat q = view.Rotation;
            Print(camera.Mode, view.Position, q.X, q.Y, q.Z, q.W, view.Fov, view.NearDistance);
        }

        void Report()
        {
            CameraView view = camera.View;
            camera.GetStages(out StartupStage coordinator, out StartupStage player);
            var words = new List<object> { view.Cut, (int)coordinator, (int)player };
            Add(words, view.AimOrigin, view.AimDirection, camera.PreviousView.Position);
            if (camera.NetworkReport is NetworkReport sent)
                Add(words, sent.Rotation, camera.UnpackRotation(sent.Rotation).Y, sent.Position);
            Listed<ModeShare>(camera.GetStack).ForEach(each => Add(words, each.Mode, each.Share));
            Listed<ModeOverride>(camera.GetOverrides)
                .ForEach(each => Add(words, each.Owner, each.Mode, each.FromAction));
            Listed<CameraEvent>(camera.GetEvents).ForEach(each => Add(words, (int)each.Type, each.Name));
            Print(words.ToArray());
        }

        static void Add(List<object> words, params object[] more) => words.AddRange(more);

        static List<T> Listed<T>(Action<List<T>> fill)
        {
            var items = new List<T>();
            fill(items);
            return items;
        }

        static void Print(params object[] words) => Console.WriteLine(string.Join(" ", words.Select(Show)));

        static string Show(object word) =>
            word is Vec3 v ? $"{v.X:R} {v.Y:R} {v.Z:R}"
            : word is double number ? number.ToString("R")
            : word is bool flag ? (flag ? "1" : "0")
            : word.ToString();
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
                World = filter.World,
                Characters = filter.Characters,
                SkippedCount = filter.SkippedCount,
                Skipped = skipped,
            };
        }

        static bool Report(bool isHit, NativeHit found, out Hit hit)
        {
            hit = new Hit
            {
                Fraction = found.Fraction, Normal = found.Normal, Kind = found.Kind, ObjectId = found.ObjectId,
                Name = isHit ? NativeText.Read(found.Name) : null,
            };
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
