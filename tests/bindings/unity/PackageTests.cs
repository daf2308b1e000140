using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Jibarm.Tests
{
    /// <summary>Each public method is a test. The arguments are the exported test project and the package.</summary>
    static class PackageTests
    {
        const float Arm = 3.21f;
        static string package;

        static int Main(string[] arguments)
        {
            package = arguments[1];
            int failures = 0;
            foreach (MethodInfo test in typeof(PackageTests).GetMethods(BindingFlags.Static | BindingFlags.Public))
            {
                try
                {
                    test.Invoke(null, new object[] { new Yard(arguments[0]) });
                    Expect.Equal(string.Join("\n", Fake.Log), "");
                    Console.WriteLine("ok     " + test.Name);
                }
                catch (Exception fault)
                {
                    Console.WriteLine($"FAILED {test.Name}: {fault.InnerException ?? fault}");
                    ++failures;
                }
            }
            return failures;
        }

        static void Near(double actual, double expected, double within = 0.01) =>
            Expect.That(Math.Abs(actual - expected) < within, $"{actual} is near {expected}");

        static void Logged(int count, string words)
        {
            Expect.That(Fake.Log.Count == count && Fake.Log.All(each => each.Contains(words)),
                        $"the log has \"{words}\" {count} times: {string.Join("\n", Fake.Log)}");
            Fake.Log.Clear();
        }

        public static void AnExportAndASubjectAreEnough(Yard yard)
        {
            Yard.Play(1);
            Near(yard.Behind, Arm);
            Near(yard.Eye.x, 0.4);
            Near(yard.Lens.fieldOfView, 50.534);
            Near(yard.Lens.nearClipPlane, 0.1);
        }

        public static void OnlyADevelopmentBuildLinksAndOnlyWhenAsked(Yard yard)
        {
            using (var editor = new MockEditor(Fake.Frame))
            {
                yard.Camera.linkAddress = editor.Address;
                foreach (bool isAsked in new[] { false, true })
                {
                    yard.Camera.liveLink = isAsked;
                    Fake.IsDebugBuild = !isAsked;
                    Yard.Play(2);
                    System.Threading.Thread.Sleep(200);
                    Expect.That(!editor.IsCalled, "it stays away");
                }
                Fake.IsDebugBuild = true;
                Expect.That(editor.Accept().Contains("\"Camera in Yard\""), "it has a name");
                editor.SendBundle(yard.ExportText.Replace("-321", "-200"));
                editor.Until(() => yard.Camera.IsLinked && Math.Abs(yard.Behind - 2) < 0.01, "the arm is shorter");
                yard.Import("cameras.json", yard.ExportText.Replace("-321", "-100"));
                Yard.Play(60);
                editor.Send("Xit is full");
                editor.Until(() => !yard.Camera.IsLinked, "the link ends");
                Logged(1, "it is full");
                yard.Camera.linkAddress = "nowhere";
                Yard.Play(60);
                Logged(1, "not \"nowhere\"");
                Near(yard.Behind, 2);
            }
        }

        public static void AnObjectWithNoCapsuleStandsOnItsOrigin(Yard yard)
        {
            Object.Destroy(yard.Hero.GetComponent<CharacterController>());
            Yard.Play(1);
            Near(yard.Behind, Arm);
            Expect.Equal(yard.Camera.CheckCollision(), "");
        }

        public static void OnlyTheBodysCapsuleGivesTheSize(Yard yard)
        {
            Object.Destroy(yard.Hero.GetComponent<CharacterController>());
            Yard.Child<CapsuleCollider>(yard.Hero).isTrigger = true;
            Yard.Child<CapsuleCollider>(yard.Hero).direction = 2;
            Yard.Child<CapsuleCollider>(yard.Hero).gameObject.AddComponent<Rigidbody>();
            Yard.Child<CapsuleCollider>(yard.Hero).center = new Vector3(0, 1, 2);
            Yard.Play(1);
            Near(yard.Behind, Arm - 2);
        }

        public static void ASocketIsAChildOrAHumanoidBone(Yard yard)
        {
            Action<double> expectHeight = height =>
            {
                Yard.Play(1);
                Near(yard.Eye.y, height);
            };
            yard.Follow("Head");
            yard.Lens.transform.parent = yard.Hero;
            yard.Lens.gameObject.name = "Head";
            Yard.Bone(yard.Hero, "Head", 0).gameObject.AddComponent<SkinnedMeshRenderer>();
            Yard.Child<Animator>(yard.Hero);
            Yard.Child<Animator>(yard.Hero).avatar = new Avatar();
            expectHeight(0.9);

            Transform loose = Yard.Bone(yard.Hero, "mixamorig:head", 1.2f);
            Animator animator = Yard.Child<Animator>(yard.Hero);
            animator.avatar = new Avatar { isHuman = true };
            animator.FakeBones[(int)HumanBodyBones.Head] = Yard.Bone(animator.transform, "Skull", 1.4f);
            Transform exact = Yard.Bone(yard.Hero, "Head", 1.6f);
            expectHeight(1.6);
            exact.position = new Vector3(0, 1.7f, 0);
            expectHeight(1.7);
            Object.Destroy(exact.gameObject);
            expectHeight(1.4);
            animator.gameObject.SetActive(false);
            expectHeight(1.2);
            loose.parent = null;
            expectHeight(0.9);

            yard.Camera.Core.SetSocket("Head", new Vector3(0, 2, 0));
            expectHeight(2);
            yard.Camera.subject = Yard.Bone(null, "Other", 0);
            Yard.Bone(yard.Camera.subject, "mixamorig1_Head", 1.1f);
            Yard.Bone(yard.Camera.subject, "Neck", 1.3f);
            expectHeight(1.1);
            yard.Follow("Head", "neck");
            Yard.Play(60);
            expectHeight(1.2);
        }

        public static void SocketsMakeNoGarbageEvenIfOneIsMissing(Yard yard)
        {
            yard.Follow("Head", "Tail");
            Yard.Bone(yard.Hero, "Head", 1.6f);
            Yard.Play(5);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Yard.Play(60);
            Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        }

        public static void ATakeOpensWithTheFirstSubject(Yard yard)
        {
            yard.Camera.subject = null;
            Yard.Play(5);
            yard.Camera.subject = yard.Hero;
            Yard.Play(5);
            Expect.That(yard.Camera.Core.GetRecent("late").Contains("\"hasSubject\":true"), "its first state has one");
        }

        public static void AWallPullsTheCameraIn(Yard yard)
        {
            // More than a query's first buffer holds, with the nearest last.
            for (int i = 40; i >= 0; --i)
                Yard.Screen("Wall", -2 - i * 0.02f);
            Yard.Play(60);
            Expect.That(yard.Behind > 1.5 && yard.Behind < 1.95, $"{yard.Behind} is just short of the wall");
            Expect.That(!Physics.queriesHitBackfaces, "the game's setting is as it was");
        }

        public static void TheCameraPassesWhatIsNotAWall(Yard yard)
        {
            Yard.Screen("Trigger", -1).isTrigger = true;
            Yard.Screen("Cape", -1.2f).transform.parent = yard.Hero;
            Yard.Screen("Unasked", -1.4f).gameObject.layer = 2;
            Yard.Screen("Crowd", -1.6f).gameObject.layer = 7;
            yard.Camera.characterLayers = 1 << 7;
            Collider fern = Yard.Screen("Fern_02", -1.8f);
            Yard.Play(60);
            Near(yard.Behind, Arm);
            var occluders = new List<Occluder>();
            yard.Camera.Core.GetOccluders(occluders);
            Expect.That(occluders.Any(each => yard.Camera.FindCollider(each.ObjectId) == fern), "the fern occludes");
        }

        public static void TheCollisionCheckIsCleanAndFindsWrongLayers(Yard yard)
        {
            Fake.Colliders[0].FakeIsOneSided = true;
            Yard.Play(1);
            Expect.Equal(yard.Click("Check my collision"), "Info: The collision has no faults.");
            yard.Camera.collisionLayers = 1 << 9;
            yard.Hero.GetComponent<CharacterController>().isGrounded = true;
            Yard.Play(1);
            string report = yard.Click("Check my collision");
            Expect.That(report.StartsWith("Error: ") && report.EndsWith("[no-floor]"), report);
        }

        /// <summary>The script compares the two files with `jibarm simulate`.</summary>
        public static void AWalkIsSavedAsATake(Yard yard)
        {
            var trace = new List<string>();
            float nearest = Arm;
            for (int frame = 0; frame < 600; ++frame)
            {
                yard.Walk(frame);
                Vector3 eye = yard.Eye * 100, way = yard.Lens.transform.forward;
                double degrees = 180 / Math.PI, pitch = Math.Asin(way.y) * degrees;
                double yaw = Math.Atan2(-way.x, -way.z) * degrees;
                double fov = 2 * Math.Atan(Math.Tan(yard.Lens.fieldOfView / degrees / 2) * yard.Lens.aspect) * degrees;
                trace.Add(FormattableString.Invariant($"{-eye.z},{-eye.x},{eye.y},{pitch},{yaw},{fov}"));
                nearest = Math.Min(nearest, yard.Behind);
            }
            Expect.That(nearest < 0.9, "the wall was in the way");
            File.WriteAllLines(yard.Folder + "/walk.csv", trace);
            EditorUtility.FakePath = yard.Folder + "/takes/walk.json";
            Expect.Equal(yard.Click("Save the last 30 seconds as a take"), "Info: Saved " + EditorUtility.FakePath);
        }

        public static void AFrameMakesNoGarbage(Yard yard)
        {
            new GameObject("Enemy").AddComponent<JibarmTarget>();
            int events = 0;
            yard.Camera.Happened += _ => ++events;
            yard.Camera.drawDebugLines = true;
            yard.Camera.opacityProperty = "_Opacity";
            yard.Camera.Core.StartFade(0.5, 0.5, hold: true);
            bool faded = false;
            yard.Lens.FakeDraw = () => faded |= yard.Skin.FakeHasBlock;
            for (int frame = 0; frame < 600; ++frame)
                yard.Walk(frame);
            events = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 600; ++frame)
                yard.Walk(frame);
            Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Expect.That(events > 0 && Fake.Lines > 0 && Fake.Fills == 1 && !yard.Camera.useGUILayout, "all of it ran");
            Expect.That(faded, "the subject faded");
            GC.KeepAlive(yard.Hero.name);
            Expect.That(GC.GetAllocatedBytesForCurrentThread() > before, "garbage would have been counted");
        }

        public static void DevicesGoThroughTheProjectsBindings(Yard yard)
        {
            Yard.Play(1);
            Input.FakeMotion = new Vector2(90 / 0.07f, 0);
            Input.FakeHeld.UnionWith(new[] { (int)KeyCode.W, (int)KeyCode.Mouse1 });
            Yard.Play(1);
            Near(yard.Camera.Steering.x, 1);
            Expect.Equal(yard.Camera.Core.Mode, "aim");
            yard.Camera.readInput = false;
            Yard.Play(1);
            Near(yard.Camera.Steering.magnitude, 0);
            Expect.Equal(yard.Camera.Core.Mode, "follow");
        }

        public static void TheMouseTurnsAsFarOnWindows(Yard yard)
        {
            Application.platform = RuntimePlatform.WindowsPlayer;
            Yard.Play(1);
            Input.FakeMotion = new Vector2(30 / 0.07f, 0);
            Yard.Play(60);
            Near(yard.Lens.transform.eulerAngles.y, 30);
        }

#if ENABLE_INPUT_SYSTEM
        public static void AGamepadThatIsUnpluggedLetsGo(Yard yard)
        {
            var pad = UnityEngine.InputSystem.Gamepad.current = new UnityEngine.InputSystem.Gamepad();
            pad.leftTrigger.isPressed = true;
            pad.rightStick.FakeValue = new Vector2(1.02f, 0);
            Yard.Play(10);
            UnityEngine.InputSystem.Gamepad.current = null;
            Expect.That(yard.Camera.Core.Mode == "aim" && yard.Lens.transform.forward.x > 0.2, "it aims and turns");
            Yard.Play(1);
            Expect.Equal(yard.Camera.Core.Mode, "follow");
        }
#endif

        public static void ATargetIsLockedUntilItIsDestroyed(Yard yard)
        {
            GameObject enemy = Yard.Box("Enemy", new Vector3(3, 1, 6), Vector3.one).gameObject;
            JibarmTarget target = enemy.AddComponent<JibarmTarget>();
            target.radius = 0.1f;
            Yard.Play(1);
            Input.mouseScrollDelta = new Vector2(0, 1);
            Yard.Play(300);
            Expect.That(yard.Camera.LockedTarget == target && yard.Lens.transform.forward.x > 0.3, "it faces it");
            yard.Camera.LockedTarget = null;
            Expect.That(yard.Camera.Core.Lock == null, "code lets go");
            yard.Camera.LockedTarget = target;
            Expect.Equal(yard.Camera.Core.Lock, target.Id);
            Object.Destroy(enemy);
            Yard.Play(2);
            Expect.Equal(yard.Camera.Core.Mode, "follow");
        }

        static Transform AddGuard(Vector3 feet)
        {
            var guard = new GameObject("Guard");
            guard.transform.position = feet;
            CharacterController body = guard.AddComponent<CharacterController>();
            body.center = new Vector3(0, 1.2f, 0);
            body.height = 2.4f;
            body.radius = 0.4f;
            return guard.transform;
        }

        public static void ObjectsPlayRolesWithNoGarbage(Yard yard)
        {
            var heard = new List<string>(8);
            yard.Camera.Happened += each =>
            {
                if (each.Type >= CameraEventType.ShotHeld)
                    heard.Add(each.Name);
            };
            Expect.Refused(JibarmStatus.Name, () => yard.Camera.PlaySequence("talk"), "speaker");
            Transform guard = null;
            // More than the camera has room for at once.
            for (int i = 0; i < 20; ++i)
                yard.Camera.BindRole("speaker", guard = AddGuard(new Vector3(20 - i, 0, 12)));
            Expect.Refused(JibarmStatus.Name, () => yard.Camera.BindRole("speker", guard), "speker");
            yard.Camera.BindRole("listener", yard.Hero);
            yard.Camera.PlaySequence("talk");
            Yard.Play(30);
            long before = GC.GetAllocatedBytesForCurrentThread();
            guard.position = new Vector3(0, 0, 16);
            Yard.Play(120);
            Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Near((yard.Eye - new Vector3(0, 2.25f, 16)).magnitude, yard.Lens.focusDistance, 0.2);

            yard.Camera.NextShot();
            Object.Destroy(guard.gameObject);
            Yard.Play(2);
            yard.Camera.SkipSequence();
            Yard.Play(120);
            Expect.Equal(string.Join(" ", heard), "close line talk");
            Near(yard.Behind, Arm);
        }

        public static void AnActorsOwnCollidersDoNotHideIt(Yard yard)
        {
            Transform guard = AddGuard(new Vector3(0, 0, 6));
            yard.Camera.BindRole("speaker", guard);
            yard.Camera.PlaySequence("talk");
            Yard.Play(60);
            Vector3 free = yard.Eye;
            Yard.Box("Shield", new Vector3(0, 2, 5.4f), new Vector3(2, 2, 0.1f)).transform.parent = guard;
            Yard.Play(120);
            Near((yard.Eye - free).magnitude, 0);
        }

        public static void TheLensIsPhysicalOnlyWhileItMustBe(Yard yard)
        {
            Camera lens = yard.Lens;
            yard.Camera.BindRole("speaker", AddGuard(new Vector3(0, 0, 2)));
            yard.Camera.PlaySequence("talk");
            Yard.Play(1);
            Expect.That(lens.usePhysicalProperties && lens.gateFit == Camera.GateFitMode.Vertical, "it is physical");
            Near(2 * Math.Atan(lens.sensorSize.y / 2 / lens.focalLength) * 180 / Math.PI, yard.Camera.View.Fov);
            Near(lens.focalLength, 50);
            Near(lens.aperture, 2);
            Near(lens.lensShift.y, -0.05);
            yard.Camera.StopSequence();
            Yard.Play(60);
            Expect.That(!lens.usePhysicalProperties && lens.aperture == 16 && lens.lensShift.x == 0, "it is put back");

            yard.Camera.forcedMode = "map";
            Yard.Play(120);
            Near(lens.nearClipPlane, -5);
            Near(lens.farClipPlane, 40);
            Near(yard.Eye.x - yard.Camera.View.Position.X, 0.25 * 2 * lens.orthographicSize);
        }

        public static void ZonesLineUpWithALevelThatWasMovedAndTurned(Yard yard)
        {
            Transform root = yard.Camera.levelRoot = new GameObject("Level").transform;
            root.SetPositionAndRotation(new Vector3(3, 0, 0), Quaternion.LookRotation(new Vector3(1, 0, 0)));
            yard.Hero.position = root.TransformPoint(new Vector3(-10, 0, 10));
            Yard.Play(60);
            Expect.Equal(yard.Camera.Core.Mode, "aim");
        }

        public static void ARideIsNoSpeedOfTheSubjects(Yard yard)
        {
            Collider raft = Yard.Box("Raft", Vector3.zero, new Vector3(4, 0.1f, 4));
            raft.attachedRigidbody = raft.gameObject.AddComponent<Rigidbody>();
            for (int frame = 0; frame < 10; ++frame)
            {
                raft.transform.position += new Vector3(0.1f, 0, 0);
                yard.Hero.position += new Vector3(0.1f, 0, 0.02f);
                Yard.Play(1);
            }
            Near(yard.Camera.Core.GetParameter("speed"), 120, 0.1);
        }

        public static void APauseATeleportAndALostSubjectAreBorne(Yard yard)
        {
            Yard.Play(1);
            Time.deltaTime = 0;
            Yard.Play(2);
            yard.Hero.position = new Vector3(20, 0, 20);
            yard.Camera.Teleport();
            Yard.Play(1);
            Near(yard.Behind, Arm);
            Expect.That(yard.Camera.View.Cut, "it is a cut");
            Object.Destroy(yard.Hero.gameObject);
            Yard.Play(2);
            Near(yard.Eye.z, 20 - Arm);
        }

        static string Look(Renderer skin) =>
            skin.forceRenderingOff ? "gone" :
            skin.shadowCastingMode == ShadowCastingMode.ShadowsOnly ? "shadow" :
            !skin.FakeHasBlock ? "whole" :
            skin.FakeBlock.FakeName == "_Opacity" && skin.FakeBlock.FakeValue < 0.5 ? "faint" : skin.FakeBlock.FakeName;

        public static void TheSubjectIsHiddenOrFadedForItsOwnCameraOnly(Yard yard)
        {
            Renderer glow = Yard.Child<Renderer>(yard.Hero), weapon = Yard.Child<Renderer>(yard.Lens);
            yard.Lens.transform.parent = yard.Hero;
            glow.shadowCastingMode = ShadowCastingMode.Off;
            var tint = new MaterialPropertyBlock();
            tint.SetFloat("_Tint", 2);
            glow.SetPropertyBlock(tint);
            string own = "", other = "";
            yard.Lens.FakeDraw = () => own = $"{Look(yard.Skin)} {Look(glow)} {Look(weapon)}";
            new GameObject("Other").AddComponent<Camera>().FakeDraw = () => other = $"{Look(yard.Skin)} {Look(glow)}";
            Yard.Screen("Wall", -0.42f);
            foreach (FakePipeline pipeline in new[] { FakePipeline.BuiltIn, FakePipeline.Universal })
            {
                Fake.Pipeline = pipeline;
                yard.Camera.opacityProperty = "";
                Yard.Play(60);
                Expect.Equal(own + ", " + other, "shadow gone whole, whole _Tint");
                yard.Camera.opacityProperty = "_Opacity";
                Yard.Play(1);
                Expect.Equal(own + ", " + other, "faint faint whole, whole _Tint");
            }
            yard.Camera.enabled = false;
            Yard.Play(1);
            Expect.Equal(own, "whole _Tint whole");
        }

        public static void TwoCamerasThatOverlapGiveTheSubjectBack(Yard yard)
        {
            Fake.Pipeline = FakePipeline.HighDefinition;
            Camera lens = new GameObject("Other").AddComponent<Camera>();
            JibarmCamera second = lens.gameObject.AddComponent<JibarmCamera>();
            second.export = yard.Camera.export;
            second.subject = yard.Hero;
            string seen = "";
            lens.FakeDraw = () => seen = Look(yard.Skin);
            Yard.Screen("Wall", -0.42f);
            Yard.Play(60);
            Expect.Equal(seen + " " + Look(yard.Skin), "shadow whole");
        }

        public static void FadesAndBarsAreDrawn(Yard yard)
        {
            yard.Camera.Core.StartFade(0, 1, 1, new Color(1, 0, 0));
            Yard.Play(30);
            Near(Fake.FillColor.a, 0.5, 0.02);
            Near(Fake.FillColor.r, 1);
            yard.Camera.forcedMode = "map";
            Yard.Play(120);
            Expect.That(yard.Lens.orthographic && Fake.Fills == 2, "the map has two bars");
            Near(yard.Lens.aspect, 1);
            yard.Camera.forcedMode = "";
            Yard.Play(120);
            Near(yard.Lens.rect.width, 1);
        }

        public static void ACameraThatIsOffTheScreenDrawsNoFade(Yard yard)
        {
            yard.Camera.Core.StartFade(1, 1, hold: true);
            yard.Lens.enabled = false;
            Yard.Play(1);
            Expect.Equal(Fake.Fills, 0);
            yard.Lens.enabled = true;
            yard.Lens.targetTexture = new RenderTexture();
            Yard.Play(1);
            Expect.Equal(Fake.Fills, 0);
            yard.Lens.targetTexture = null;
            Yard.Play(1);
            Expect.Equal(Fake.Fills, 1);
        }

        public static void ANewExportIsPlayedAndAFaultyOneIsNot(Yard yard)
        {
            Yard.Play(1);
            GameCamera core = yard.Camera.Core;
            yard.Import("cameras.json", yard.ExportText.Replace("-321", "-200"));
            Yard.Play(120);
            Near(yard.Behind, 2);
            yard.Import("cameras.json", yard.ExportText.Replace("-321", "true"));
            Yard.Play(60);
            Logged(2, "cameras.json:");
            Near(yard.Behind, 2);
            Expect.That(yard.Camera.Core == core, "it is the same camera");
            Expect.That(yard.Import("other.json", "{ \"kind\": \"mode\" }") == null, "other JSON is left alone");
        }

        public static void AWrongNameIsToldOnce(Yard yard)
        {
            yard.Camera.level = "cellar";
            yard.Camera.forcedMode = "aim";
            Yard.Play(5);
            Logged(1, "cellar");
            Expect.Equal(yard.Camera.Core.Mode, "aim");
        }

        public static void ADomainReloadLeavesNothingNativeBehind(Yard yard)
        {
            yard.Camera.forcedMode = "aim";
            Yard.Play(1);
            GameCamera old = yard.Camera.Core;
            yard.Camera.enabled = false;
            Expect.Throws<ObjectDisposedException>(() => old.Update(0));
            Expect.Equal(yard.Click("Check my collision"), "");

            // Only serialized fields reach the new domain.
            JibarmCamera reloaded = yard.Lens.gameObject.AddComponent<JibarmCamera>();
            foreach (FieldInfo field in typeof(JibarmCamera).GetFields().Where(each => !each.IsInitOnly))
                field.SetValue(reloaded, field.GetValue(yard.Camera));
            yard.Hero.position = new Vector3(0, 0, 9);
            Yard.Play(1);
            Near(yard.Behind, 1.5);
        }

        public static void ADropDownListsTheExportsNames(Yard yard)
        {
            var drawer = (PropertyDrawer)Activator.CreateInstance(AssetDatabase.FakeType<PropertyDrawer>());
            drawer.attribute = new JibarmNameAttribute(NameKind.Modes);
            var field = new SerializedProperty { serializedObject = new SerializedObject(), stringValue = "gone" };
            foreach (Object owner in new Object[] { yard.Camera, yard.Hero })
            {
                field.serializedObject.targetObject = owner;
                drawer.OnGUI(default(Rect), field, null);
                Expect.Equal(EditorGUI.FakeChoices, "(default),aim,close,duel,follow,map,gone (missing)");
            }
            EditorGUI.FakePick = 3;
            drawer.OnGUI(default(Rect), field, null);
            Expect.Equal(field.stringValue, "duel");
        }

        public static void TheSamplePlays(Yard yard)
        {
            Fake.Clear();
            string text = File.ReadAllText(package + "/Samples~/Yard/Resources/JibarmYard.json");
            Fake.Assets["JibarmYard"] = yard.Import("JibarmYard.json", text);
            Camera.main = new GameObject("Main Camera").AddComponent<Camera>();
            new GameObject("Game").AddComponent<Samples.JibarmYard>();
            Input.FakeHeld.Add((int)KeyCode.W);
            Yard.Play(30);
            Input.FakeHeld.Add((int)KeyCode.Q);
            Yard.Play(2);
            JibarmCamera camera = Camera.main.GetComponent<JibarmCamera>();
            Expect.That(camera.subject.position.z > 2 && camera.LockedTarget != null, "it walks and locks on");
            Expect.Equal(camera.CheckCollision(), "");
        }
    }
}
