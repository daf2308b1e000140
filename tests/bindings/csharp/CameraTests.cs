using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

namespace Jibarm.Tests
{
    /// <summary>Each public method is a test, on the conformance project's export.</summary>
    sealed partial class CameraTests
    {
        static readonly Subject Standing = new Subject { Position = new Vec3(0, 0.9, 0), ObjectId = ulong.MaxValue };
        readonly string exported;
        readonly CameraBundle bundle;

        public CameraTests(string file)
        {
            exported = File.ReadAllText(file);
            bundle = new CameraBundle(exported);
        }

        public void ABundleListsItsNamesWarningsAndErrors()
        {
            Expect.That(Version.TryParse(CameraBundle.RuntimeVersion, out Version _), "there is a version");
            Expect.Equal(bundle.GetNames(NameKind.Shakes).Single(), "blast");
            Expect.Equal(string.Join(" ", bundle.GetChoices("stance")), "stand crouch");
            Expect.Equal(bundle.GetNames(NameKind.Tags).Single(), "Status.Stunned");
            Expect.Equal(bundle.GetNames(NameKind.ModeTags).Single(), "Camera.Aim");
            Expect.Equal($"{bundle.GetMark("Pillar3")} {bundle.GetMark("Pillar2")}", "CameraOnly None");
            Expect.Refused(JibarmStatus.Name, () => bundle.GetMark("Pillar3", "moon"), "moon");
            Expect.Equal(bundle.GetWarnings().Count, 0);
            var odd = new CameraBundle(exported.Replace("\"arm\"", "\"größe\": 1, \"arm\""));
            Expect.That(odd.GetWarnings()[0].Contains("größe"), "a warning names the field");
            Expect.Refused(JibarmStatus.Bundle, () => new CameraBundle("{\n\"kind\": ", "bäd.json"), "bäd.json:2:");
            Expect.Refused(JibarmStatus.Bundle, () => new CameraBundle(""));
        }

        public void TheViewIsInTheEnginesSpace()
        {
            CameraView view = Settled().View;
            Expect.Near(view.Position.X, 0.6);
            Expect.Near(view.Position.Z, -3.2);
            Expect.Near(view.Forward.Z, 1);
            Expect.Near(view.HorizontalFov, 78);
            Expect.Near(view.Fov, view.VerticalFov);
            Expect.Near(Settled(EngineSpace.Godot).View.Position.Z, 3.2);
        }

        public void ASequenceShowsItsRolesSendsItsCuesAndEnds()
        {
            GameCamera camera = Settled();
            Expect.Equal($"{bundle.GetNames(NameKind.Sequences).Single()} {bundle.GetNames(NameKind.Roles).Count}",
                         "talk 2");
            Expect.Refused(JibarmStatus.Name, () => camera.PlaySequence("talk"), "speaker");
            camera.SetTarget("guide", new Target { Position = new Vec3(0, 0.9, 2), Radius = 0.4, HalfHeight = 0.9 });
            camera.BindRole("speaker", "guide");
            camera.PlaySequence("talk");
            camera.Update(0.1);
            Expect.Equal($"{camera.Sequence} {Names(camera, CameraEventType.ShotStarted).Single()}", "talk pair");
            camera.NextShot();
            camera.Update(0.1);
            Expect.Near(camera.View.FocalLength, 50);
            Expect.Near(camera.View.Aperture, 2);
            Expect.Near(camera.View.ShiftX, 0.1);
            camera.SkipSequence();
            camera.Update(0.1);
            Expect.Equal(Names(camera, CameraEventType.Cue).Single(), "line");
            camera.BindRole("speaker", "guide");
            camera.PlaySequence("talk");
            camera.StopSequence();
            camera.Update(0.1);
            Expect.That(camera.Sequence.Length == 0 && !Names(camera, CameraEventType.Cue).Any(), "it is broken off");
        }

        public void AModeFollowsASocketUntilItIsCleared()
        {
            var boned = new CameraBundle(@"{""kind"": ""mode"", ""version"": 1, ""id"": ""bones"",
                ""pivot"": {""anchor"": ""center"", ""sockets"": [""tête""]}, ""arm"": {""offset"": [-300, 0, 0]}}");
            Expect.Equal(boned.GetNames(NameKind.Sockets).Single(), "tête");
            var camera = new GameCamera(boned, EngineSpace.Unity);
            camera.SetSubject(Standing);
            camera.SetSocket("tête", new Vec3(0.2, 1.7, 0));
            camera.Update(0.1);
            Expect.Near(camera.View.Position.X, 0.2);
            Expect.Near(camera.View.Position.Y, 1.7);
            camera.ClearSocket("tête");
            camera.Update(0.1);
            Expect.Near(camera.View.Position.Y, 0.9);
        }

        public void InputTurnsTheAimSteersAndPressesActions()
        {
            GameCamera camera = Settled();
            camera.Aim = Quat.FromAngles(new Angles(0, 83, 0), EngineSpace.Unity);
            camera.Look(100, 0, 0, 0, 0);
            Expect.Near(camera.Aim.ToAngles(EngineSpace.Unity).Yaw, 90);
            camera.SetControl("W", true);
            Expect.Near(camera.Steer().X, 1);
            camera.SetControl("MouseRight", true);
            camera.Update(1);
            Expect.Equal(camera.Mode, "aim");
            Expect.Near(camera.GetTagShare("Camera.Aim"), 1);
            Expect.Near(camera.GetOutput("focus"), 1500);
            var events = new List<CameraEvent>();
            camera.GetEvents(events);
            Expect.That(camera.IsHeld("aim") && events.Any(each => each.ToString() == "ActionPressed aim"), "it aims");
            camera.SetControl("MouseRight", false);
            camera.SetContext("character", false);
            camera.SetControl("MouseRight", true);
            Expect.Equal(camera.IsHeld("aim"), false);
        }

        public void ParametersTakeNumbersFlagsChoicesAndTags()
        {
            GameCamera camera = Settled();
            Func<string> values =
                () => string.Join(" ", new[] { "zoom", "shoulder", "stunned" }.Select(camera.GetParameter));
            camera.SetParameter("zoom", 0.25);
            camera.SetParameter("shoulder", "left");
            camera.AddTag("Status.Stunned");
            Expect.Equal(values(), "0.25 1 1");
            camera.RemoveTag("Status.Stunned");
            camera.SetParameter("zoom", true);
            Expect.Equal(values(), "1 1 0");
        }

        public void EffectsReachTheViewAndStop()
        {
            GameCamera camera = Settled();
            camera.StartModifier("scope");
            camera.StartFade(to: 0.5, color: new Rgb(1, 0, 0), hold: true);
            camera.SetColorScale(new Rgb(1, 2, 3));
            camera.Update(2);
            CameraView view = camera.View;
            Expect.Near(view.HorizontalFov, 38);
            Expect.Equal($"{view.FadeOpacity} {view.FadeColor} {view.ColorScale}", "0.5 (1, 0, 0) (1, 2, 3)");
            camera.StopModifier("scope", atOnce: true);
            camera.StopFade();
            camera.PlayShake("blast");
            camera.Update(0.23);
            Expect.That(Math.Abs(camera.View.Right.Y) > 0.01, "the view rolls");
            camera.StopShake("blast", atOnce: true);
            camera.Update(0);
            Expect.Near(camera.View.HorizontalFov, 78);
            Expect.Near(camera.View.FadeOpacity, 0);
        }

        public void TargetsLocksLevelsAndTeleportsMoveTheView()
        {
            GameCamera camera = Settled();
            camera.SetTarget("tower", new Target { Position = new Vec3(10.6, 5, 0) });
            camera.LookThrough("tower", 2, BlendShape.Linear);
            camera.Update(1);
            Expect.Near(camera.View.Position.X, 5.6);
            camera.RemoveTarget("tower");

            const ulong Rival = 1UL << 63;
            camera.SetFocus(new Focus { ObjectId = Rival, Position = new Vec3(0, 1, 5), Radius = 0.5 });
            camera.Lock = Rival;
            camera.Update(1);
            Expect.Equal($"{camera.Lock} {camera.Mode}", $"{Rival} duel");
            camera.RemoveFocus(Rival);
            camera.Teleport(new Subject { Position = new Vec3(0, 0.9, 20) });
            camera.Update(0);
            Expect.Equal($"{camera.Lock} {camera.Mode}", " corridor");
            camera.SetLevel(null);
            camera.Update(1);
            Expect.Equal(camera.Mode, "follow");
        }

        public void OverridesEndAndTheViewOutlastsItsSubject()
        {
            GameCamera camera = Settled();
            camera.SetOverride("weapon", "aim");
            camera.Update(1);
            Expect.Equal(camera.Mode, "aim");
            camera.ClearOverride("weapon");
            camera.Update(100);
            Expect.Equal(camera.Mode, "follow");
            camera.SetSubject(new Subject { Position = new Vec3(5, 0.9, 0) });
            camera.ClearSubject();
            camera.Update(1);
            Expect.Near(camera.View.Position.X, 0.6);
        }

        public void TheAspectAndReducedMotionReachTheView()
        {
            GameCamera camera = Settled();
            camera.SetAspect(1);
            camera.PlayShake("blast");
            GameCamera full = camera.Clone();
            camera.SetReducedMotion(true);
            camera.Update(0.23);
            full.Update(0.23);
            Expect.Near(camera.View.HorizontalFov, camera.View.VerticalFov);
            Func<GameCamera, double> roll = each => each.View.Rotation.ToAngles(EngineSpace.Unity).Roll;
            Expect.Near(roll(camera) / roll(full), 0.2);
        }

        public void ANewExportIsEasedIntoAndRecorded()
        {
            GameCamera camera = Settled();
            using (var longer = new CameraBundle(exported.Replace("-320", "-420")))
                camera.SetBundle(longer, 1);
            camera.Update(0);
            Expect.Near(camera.View.Position.Z, -3.2);
            camera.Update(1);
            Expect.Near(camera.View.Position.Z, -4.2);
            camera.StartRecording("wälk");
            camera.Update(0.1);
            Expect.That(camera.StopRecording().Contains("\"wälk\""), "the take has its id");
        }

        public void RequestsShowInTheOverridesTheStackAndTheEvents()
        {
            GameCamera camera = Settled();
            camera.Request("{\"override\": \"left\", \"owner\": \"tür\"}");
            camera.Rebind("character", "aim", "Q");
            camera.SetControl("Q", true);
            camera.AddTag("Status.Stuned");
            camera.Update(0.1);
            var overrides = new List<ModeOverride>();
            camera.GetOverrides(overrides);
            Expect.Equal(string.Join(", ", overrides), "tür left, aim aim");
            Expect.That(!overrides[0].FromAction && overrides[1].FromAction, "only the second is an action's");
            var stack = new List<ModeShare>();
            camera.GetStack(stack);
            Expect.Equal($"{stack.First().Mode} {stack.Last().Mode}", "aim follow");
            Expect.Near(stack.Sum(each => each.Share), 1);
            Expect.That(Names(camera, CameraEventType.Warning).Single().Contains("Stuned"), "a warning names the tag");
            Expect.Refused(JibarmStatus.Name, () => camera.Request("{\"shake\": \"blst\"}"), "blst");
        }

        public void ACopyRollsBack()
        {
            GameCamera camera = Settled();
            camera.PlayShake("blast");
            GameCamera saved = camera.Clone();
            Func<Vec3> play = () =>
            {
                camera.Look(90, 0, 0, 0, 0.1);
                camera.Update(0.1);
                return camera.View.Position;
            };
            Vec3 first = play();
            Expect.That(!first.Equals(play()), "it moves on");
            camera.CopyFrom(saved);
            Expect.Equal(play(), first);
            Expect.Throws<ArgumentNullException>(() => camera.CopyFrom(null));
            saved.Dispose();
            Expect.Throws<ObjectDisposedException>(() => camera.CopyFrom(saved));
        }

        public void ACloneKeepsItsCallbacksWhicheverGoesFirst()
        {
            foreach (bool keepsClone in new[] { true, false })
            {
                GameCamera camera = Settled();
                camera.SetCollision(new Wall());
                camera.SetModifierCallbacks(Raise);
                camera.AddModifier("raise");
                GameCamera clone = camera.Clone();
                GameCamera kept = keepsClone ? clone : camera, gone = keepsClone ? camera : clone;
                gone.SetCollision(null);
                gone.SetModifierCallbacks(null);
                gone.Dispose();
                GC.Collect();
                kept.Update(1);
                Expect.That(kept.View.Position.Z > -2 && kept.View.Position.Y > 2, "it is pulled in and raised");
            }
        }

        public void StartUpWaitsForWhatTheRoleNeeds()
        {
            var options = new CameraOptions { WaitForPlayer = true, Role = CameraRole.Authority };
            var camera = new GameCamera(bundle, EngineSpace.Unity, options);
            camera.SetSubject(Standing);
            camera.Supply(StartupFact.Controller);
            camera.Update(0.1);
            camera.GetStages(out StartupStage coordinator, out StartupStage player);
            Expect.Equal($"{coordinator} {player} {camera.Mode}", "DataAvailable Spawned ");
            camera.Supply(StartupFact.Player);
            camera.Update(0.1);
            camera.GetStages(out coordinator, out player);
            Expect.Equal($"{coordinator} {player} {camera.Mode}", "Ready Ready follow");
            Expect.That(Names(camera, CameraEventType.StageReached).Contains("player/ready"), "an event says so");
            Expect.Equal(camera.NetworkReport, null);
        }

        public void ThePlayersOptionsScaleTheLookAndTheLens()
        {
            GameCamera camera = Settled();
            camera.SetPlayerOptions(new PlayerOptions { MouseX = 2, InvertMouseX = true, FovScale = 0.5 });
            camera.Look(100, 0, 0, 0, 0);
            camera.Update(1);
            Expect.Near(camera.Aim.ToAngles(EngineSpace.Unity).Yaw, -14);
            Expect.Near(camera.View.HorizontalFov, 39);
            PlayerOptions read = camera.GetPlayerOptions();
            Expect.Equal($"{read.MouseX} {read.MouseY} {read.InvertMouseX} {read.LookDeadZone}", "2 1 True -1");
            Expect.Refused(JibarmStatus.Argument, () => camera.SetPlayerOptions(new PlayerOptions { FovScale = 9 }));
        }

        public void OffsetsAndLocksChangeTheView()
        {
            GameCamera camera = Settled();
            camera.SetOffset(forward: 1, right: 0.5, fov: 2);
            camera.AddFovOffset(5);
            camera.Update(0.1);
            Expect.Near(camera.View.Position.X, 1.1);
            Expect.Near(camera.View.Position.Z, -2.2);
            Expect.Near(camera.View.HorizontalFov, 85);
            camera.ClearOffset();
            camera.LockFov(30);
            camera.Update(0.1);
            Expect.Near(camera.View.Fov, 30);
            Expect.Near(camera.PreviousView.Position.Z, -2.2);
            camera.LockFov(null);
            camera.Update(0.1);
            Expect.Near(camera.View.HorizontalFov, 78);
            Expect.Near(camera.View.Position.Z, -3.2);
        }

        public void TheOriginShiftsTheStackStopsAndAnInterfaceCuts()
        {
            GameCamera camera = Settled();
            camera.ShiftOrigin(new Vec3(100, 0, 0));
            Expect.Near(camera.View.Position.X, 100.6);
            camera.SetStackEnabled(false);
            camera.SetSubject(Standing);
            camera.Update(1);
            Expect.Near(camera.View.Position.X, 100.6);
            camera.SetStackEnabled(true);
            camera.Update(0.1);
            camera.PlayShake("blast");
            camera.Update(0.23);
            Expect.That(!camera.View.Cut && Math.Abs(camera.View.Position.X - 0.6) > 1e-3, "it shakes, with no cut");
            Expect.Near(camera.View.AimOrigin.X, 0.6);
            Expect.Near(camera.View.AimDirection.Z, 1);
            camera.SetTarget("menu", new Target { Position = new Vec3(7, 8, 9) });
            camera.SetInterface("menu");
            camera.Update(0.1);
            Expect.Near(camera.View.Position.Y, 8);
            Expect.That(camera.View.Cut, "it cuts");
            camera.SetInterface(null);
            camera.Update(5);
            Expect.Near(camera.View.Position.X, 0.6);
        }

        public void CollisionHeedsProtectedBodiesAndIgnoredNames()
        {
            GameCamera camera = Settled();
            var wall = new Wall { Name = new string('ü', 300) };
            camera.SetCollision(wall);
            var car = new Target { Position = Standing.Position, Radius = 1, HalfHeight = 1, ObjectId = 4 };
            camera.SetTarget("car", car);
            camera.Protect("car");
            camera.Request("{\"ignore\": [\"Büsch*\"]}");
            camera.Update(1);
            Expect.That(!wall.Filter.Accepts(4) && camera.View.Position.Z > -3, "the car is skipped, and not the wall");
            camera.Protect(null);
            wall.Name = "Büsche";
            camera.Update(100);
            Expect.Near(camera.View.Position.Z, -3.2);
        }

        public void WhatHidesTheSubjectFadesOutAndComesBack()
        {
            GameCamera camera = Settled();
            var occluders = new List<Occluder>();
            camera.SetCollision(new Hedge());
            camera.Request("{\"ignore\": [\"hedge\"]}");
            camera.Update(0.1);
            camera.GetOccluders(occluders);
            Expect.That(occluders.Single().Opacity > 0 && occluders.Single().Opacity < 1, "it eases");
            camera.Update(1);
            camera.GetOccluders(occluders);
            Expect.Equal(occluders.Single().ToString(), "9 0");
            camera.SetCollision(null);
            camera.Update(1);
            camera.GetOccluders(occluders);
            Expect.Equal(occluders.Count, 0);
        }

        public void TheViewStandsOnTheSubjectsUp()
        {
            GameCamera camera = Settled();
            camera.SetSubject(new Subject { Position = Standing.Position, Up = new Vec3(2, 0, 0) });
            camera.Update(5);
            Expect.Near(camera.View.Up.X, 1);
            Expect.Equal(camera.View.Underwater, false);
        }

        public void TheCheckOfCollisionSaysWhatIsWrong()
        {
            Expect.That(Settled().CheckCollision().Contains("[none]"), "it names the missing callback");
        }

        public void TheSubjectFadesOutWhenTheCameraIsClose()
        {
            GameCamera camera = Settled();
            Expect.Near(camera.View.SubjectOpacity, 1);
            camera.SetTarget("inside", new Target { Position = Standing.Position });
            camera.SetInterface("inside");
            camera.Update(1);
            Expect.Near(camera.View.SubjectOpacity, 0);
        }

        public void TheGamesModifiersChangeTheViewAndTheLook()
        {
            GameCamera camera = Settled();
            double height = camera.View.Position.Y;
            camera.SetModifierCallbacks(Raise, (name, strength, turn) => new Angles(0, turn.Yaw * name.Length, 0));
            camera.AddModifier("raise", new ModifierOptions { Priority = 3, Exclusive = true, TimeIn = 2 });
            camera.Update(1);
            Expect.Near(camera.View.Position.Y, height + 0.5);
            camera.Look(100, 0, 0, 0, 0);
            Expect.Near(camera.Aim.ToAngles(EngineSpace.Unity).Yaw, 35);
            var rival = new ModifierOptions { Priority = 3, Exclusive = true };
            Expect.Refused(JibarmStatus.State, () => camera.AddModifier("rival", rival));
            camera.RemoveModifier("raise");
            camera.Update(1);
            Expect.Near(camera.View.Position.Y, height);
        }

        public void AModifiersExceptionIsThrownAfterTheCall()
        {
            GameCamera camera = Settled();
            var failure = new TimeoutException();
            camera.SetModifierCallbacks(
                (string name, double strength, double dt, ref ModifiedView view) =>
                {
                    view.Fov = 10;
                    throw failure;
                },
                (name, strength, turn) => throw failure);
            camera.AddModifier("broken");
            Expect.Equal(Expect.Throws<TimeoutException>(() => camera.Update(0.1)), failure);
            Expect.Near(camera.View.HorizontalFov, 78);
            Expect.Equal(Expect.Throws<TimeoutException>(() => camera.Look(100, 0, 0, 0, 0)), failure);
            Expect.Near(camera.Aim.ToAngles(EngineSpace.Unity).Yaw, 7);
        }

        public void ANetworkReportUnpacksElsewhere()
        {
            GameCamera camera = Settled();
            camera.Aim = Quat.FromAngles(new Angles(10, -90, 0), EngineSpace.Unity);
            camera.Update(5); // The view lags behind the turn, and then settles.
            camera.Update(5);
            Expect.Equal(Names(camera, CameraEventType.NetworkReport).Count(), 1);
            NetworkReport report = camera.NetworkReport.Value;
            Expect.That(Math.Abs(report.Position.X - camera.View.Position.X) < 0.01, "it has the position");
            Angles seen = Settled(EngineSpace.Godot).UnpackRotation(report.Rotation).ToAngles(EngineSpace.Godot);
            Expect.That(Math.Abs(seen.Pitch - 10) + Math.Abs(seen.Yaw + 90) < 0.01, $"{seen} is the aim");
        }

        public void RecentPlayIsKept()
        {
            GameCamera camera = Settled();
            Expect.Refused(JibarmStatus.State, () => camera.GetRecent("fault"));
            camera.KeepRecent(5, 200);
            camera.PlayShake("blast");
            camera.Update(0.1);
            string take = camera.GetRecent("fäult");
            Expect.That(take.Contains("\"fäult\"") && take.Contains("\"blast\""), "the take has its id and the shake");
        }

        public void WrongArgumentsAreExceptionsThatSayWhy()
        {
            var camera = new GameCamera(bundle, EngineSpace.Unity, new CameraOptions { MaxOverrides = 1 });
            Expect.Refused(JibarmStatus.Name, () => camera.SetOverride("a", "fölow"), "fölow");
            Expect.Refused(JibarmStatus.Argument, () => camera.Update(double.NaN));
            Expect.Refused(JibarmStatus.Argument, () => camera.AddTag(null));
            Expect.Refused(JibarmStatus.Argument, () => camera.Aim = default(Quat));
            Expect.Refused(JibarmStatus.Argument, () => new GameCamera(bundle, (EngineSpace)9));
            Expect.Refused(JibarmStatus.State, () => camera.StopRecording());
            camera.SetOverride("a", "aim");
            Expect.Refused(JibarmStatus.Full, () => camera.SetOverride("b", "aim"));
            Expect.Equal(NativeText.Read(NativeMethods.jibarm_status_text(JibarmStatus.Full)), "capacity used up");
            Expect.Throws<ArgumentNullException>(() => camera.SetBundle(null));
            camera.Dispose();
            camera.Dispose();
            Expect.Throws<ObjectDisposedException>(() => camera.Update(0));
            Expect.Throws<ObjectDisposedException>(() => camera.GetEvents(new List<CameraEvent>()));
        }

        public void TheCollisionGetsTheFilterAndLeavesDebugLines()
        {
            GameCamera camera = Settled();
            var wall = new Wall();
            camera.SetCollision(wall);
            camera.SetDebug(true);
            GC.Collect();
            camera.Update(1);
            Expect.That(wall.Filter.Accepts(1) && !wall.Filter.Accepts(Standing.ObjectId), "the subject is skipped");
            Expect.That(camera.View.Position.Z > -2, "the arm is pulled in");
            var lines = new List<DebugLine>();
            camera.GetDebugLines(lines);
            Expect.That(lines.Any(line => line.Kind == LineKind.Blocked && line.To.Z < line.From.Z), "one is blocked");
        }

        public void ACallbacksExceptionIsThrownAfterTheCall()
        {
            GameCamera camera = Settled();
            var failure = new TimeoutException("physics is asleep");
            int asked = 0;
            camera.SetCollision(new Wall { OnSweep = () => { ++asked; throw failure; } });
            Expect.Equal(Expect.Throws<TimeoutException>(() => camera.Update(0.1)), failure);
            Expect.That(asked == 1 && failure.StackTrace.Contains("Wall"), "it was thrown once, and keeps its trace");
            camera.SetCollision(new Wall { OnOverlap = () => throw failure });
            Expect.Throws<TimeoutException>(() => camera.Update(0.1));
            camera.SetCollision(new Wall { OnSweep = () => camera.Update(0) });
            Expect.Refused(JibarmStatus.Busy, () => camera.Update(0.1));
            // Had an exception unwound the native call, the camera would still be busy.
            camera.SetCollision(null);
            camera.Update(100);
            Expect.Near(camera.View.Position.Z, -3.2);
        }

        public void DisposingInACallbackWaitsForTheCall()
        {
            GameCamera camera = Settled();
            IntPtr native = NativeHandle(camera);
            camera.SetCollision(new Wall { OnSweep = camera.Dispose });
            camera.Update(0.1);
            Expect.Equal(NativeMethods.jibarm_camera_destroy(native), JibarmStatus.Handle);
        }

        public void AForgottenCameraIsFreedThoughItsCollisionRefersToIt()
        {
            IntPtr native = IntPtr.Zero;
            // Mono scans stacks conservatively, so the camera lives on one that goes away.
            var thread = new Thread(() =>
            {
                GameCamera camera = Settled();
                camera.SetCollision(new Wall { OnSweep = () => GC.KeepAlive(camera) });
                native = NativeHandle(camera);
            });
            thread.Start();
            thread.Join();
            for (int i = 0; i < 10; ++i)
            {
                Thread.Sleep(10);
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Expect.Equal(NativeMethods.jibarm_camera_destroy(native), JibarmStatus.Handle);
        }

        public void CamerasOnSeveralThreadsAgree()
        {
            var results = new Vec3[4];
            Parallel.For(0, results.Length, i =>
            {
                var game = new Game(Settled());
                game.Play(200);
                results[i] = game.View.Position;
            });
            Expect.Equal(results.Distinct().Count(), 1);
        }

        public void AFrameMakesNoGarbage()
        {
            var game = new Game(Settled());
            game.Play(200);
            long before = GC.GetAllocatedBytesForCurrentThread();
            game.Play(1000);
            long after = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new byte[100]);
            Expect.That(GC.GetAllocatedBytesForCurrentThread() > after, "the counter works");
            Expect.Equal(after - before, 0);
            Expect.That(game.EventCount > 50 && game.SwayCount > 1000, "there were events and callbacks");
        }

        public void TheCallbacksSuitAheadOfTimeCompilers()
        {
            FieldInfo[] fields = typeof(CallbackBridge).GetFields(BindingFlags.NonPublic | BindingFlags.Static);
            Delegate[] callbacks = fields.Select(field => field.GetValue(null)).OfType<Delegate>().Distinct()
                .ToArray();
            Expect.Equal(callbacks.Length, 4);
            foreach (Delegate callback in callbacks)
            {
                Expect.That(callback.Method.IsStatic, "a callback is static");
                var mark = callback.Method.GetCustomAttribute<MonoPInvokeCallbackAttribute>();
                Expect.Equal(mark.Type, callback.GetType());
            }
        }

        GameCamera Settled(EngineSpace space = EngineSpace.Unity)
        {
            var camera = new GameCamera(bundle, space);
            camera.SetSubject(Standing);
            camera.Update(0);
            return camera;
        }

        static bool Raise(string name, double strength, double dt, ref ModifiedView view)
        {
            view.Position = new Vec3(view.Position.X, view.Position.Y + strength, view.Position.Z);
            return false;
        }

        static IEnumerable<string> Names(GameCamera camera, CameraEventType type)
        {
            var events = new List<CameraEvent>();
            camera.GetEvents(events);
            return events.Where(each => each.Type == type).Select(each => each.Name);
        }

        static IntPtr NativeHandle(GameCamera camera)
        {
            FieldInfo field = typeof(GameCamera).GetField("handle", BindingFlags.NonPublic | BindingFlags.Instance);
            return ((CameraHandle)field.GetValue(camera)).DangerousGetHandle();
        }
    }
}
