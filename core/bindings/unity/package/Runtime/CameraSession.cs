using System;
using System.Collections.Generic;
using UnityEngine;

namespace Jibarm
{
    /// <summary>What a <see cref="JibarmCamera"/> holds while it is enabled, and the order of its frame.</summary>
    internal sealed class CameraSession : IDisposable
    {
        const string Inspector = "inspector";

        readonly JibarmCamera owner;
        readonly int recentSeconds;
        readonly SubjectFader fader;
        readonly SubjectSockets sockets;
        readonly Cast cast = new Cast();
        readonly List<DebugLine> lines = new List<DebugLine>();
        PlayerControls controls;
        SubjectReader reader;
        // What the camera was last told. Telling it again would fill its recording.
        int? revision;
        string level = "", mode = "";
        string offeredNames;
        float aspect;
        bool teleports;
        bool hasFollowed;
        bool startsKeeping;

        public CameraSession(JibarmCamera owner, int recentSeconds)
        {
            this.owner = owner;
            this.recentSeconds = recentSeconds;
            Collision = new SceneCollision(owner, cast);
            Camera camera = owner.GetComponent<Camera>();
            Picture = new Picture(camera);
            fader = new SubjectFader(camera);
            sockets = new SubjectSockets(owner);
            Link = new EditorLink(owner, UseNames);
        }

        public GameCamera Core { get; private set; }
        public CameraView View { get; private set; }
        public SceneCollision Collision { get; }
        public Picture Picture { get; }
        public EditorLink Link { get; }
        public TargetList Targets { get; } = new TargetList();
        public List<CameraEvent> Events { get; } = new List<CameraEvent>(32);

        public void Dispose()
        {
            // The scene may be half gone, and ending the editor's requests could ask it.
            Core?.SetCollision(null);
            Link.Dispose();
            fader.Dispose();
            Picture.RemoveBars();
            Picture.RestoreLens();
            Core?.Dispose();
            Collision.Bundle?.Dispose();
        }

        public void Teleport() => teleports = true;

        public void BindRole(string role, Transform actor) =>
            cast.Bind(Core, Collision, role, actor == owner.subject ? null : actor, owner.useSubjectUp);

        /// <summary>Takes a new export, or goes on with the last that loaded. False while none has.</summary>
        public bool Load()
        {
            JibarmExport export = owner.export;
            if (export == null || export.Revision == revision)
                return Core != null;
            revision = export.Revision;
            if (Link.IsLinked)
                return true;
            try
            {
                Play(export.Load());
            }
            catch (JibarmException fault)
            {
                Debug.LogError("Jibarm: " + fault.Message, owner);
            }
            catch (DllNotFoundException)
            {
                // Its message may be no more than the library's name.
                Debug.LogError("Jibarm: its library did not load. The package has one for x86-64 Windows and Linux; " +
                               "for another platform, build it and put it in Assets/Plugins.", owner);
            }
            return Core != null;
        }

        public Vector3 ReadInput()
        {
            if (owner.readInput)
                return controls.Read(Time.unscaledDeltaTime);
            controls.Release();
            return Vector3.zero;
        }

        /// <summary>False until there has been a subject, so that the camera stays where the scene has it.</summary>
        public bool Advance(float dt)
        {
            Link.Poll(Core);
            TellNames();
            TellSubject(dt);
            if (!hasFollowed)
                return false;
            float viewport = Picture.RemoveBars();
            if (viewport != aspect)
                Core.SetAspect(aspect = viewport);
            Targets.Tell(Core);
            cast.Tell(Core, owner.useSubjectUp);
            Core.SetDebug(owner.drawDebugLines);
            Core.Update(dt);
            // Not sooner, or the take would open with an empty view at the origin.
            if (startsKeeping)
                Core.KeepRecent(recentSeconds, sockets.CallsPerSecond);
            startsKeeping = false;

            View = Core.View;
            Core.GetEvents(Events);
            Picture.Show(View, aspect);
            fader.Show(owner.fadeSubject ? reader?.Root : null, owner.opacityProperty, View);
            if (owner.drawDebugLines)
                DrawLines();
            return true;
        }

        void UseNames(CameraBundle bundle)
        {
            Collision.Bundle?.Dispose();
            Collision.Bundle = bundle;
            Collision.Forget();
            sockets.Bind(Core, bundle.GetNames(NameKind.Sockets));
            // They may have lost or gained what the inspector names. Asking again for nothing would outrank later asks.
            string offered = string.Join(" ", bundle.GetNames(NameKind.Levels)) + "/" +
                             string.Join(" ", bundle.GetNames(NameKind.Modes));
            if (Core != null && offered != offeredNames)
            {
                level = mode = null;
                Collision.Level = "";
            }
            offeredNames = offered;
        }

        void Play(CameraBundle bundle)
        {
            UseNames(bundle);
            if (Core != null)
            {
                Core.SetBundle(bundle);
                return;
            }
            Transform root = owner.levelRoot;
            Core = new GameCamera(bundle, EngineSpace.Unity, new CameraOptions
            {
                MaxFocuses = 2 * TargetList.Capacity, // Those that are fading out count too.
                LevelOrigin = root != null ? root.position : Vector3.zero,
                LevelYaw = 180 + (root != null ? root.eulerAngles.y : 0), // Unity's importers negate X.
            });
            Core.SetCollision(Collision);
            controls = new PlayerControls(Core);
            startsKeeping = owner.keepRecent;
        }

        void TellNames()
        {
            try
            {
                if (level != (owner.level ?? ""))
                {
                    Core.SetLevel(level = owner.level ?? "");
                    Collision.Level = level;
                    Collision.Forget();
                }
                if (mode == (owner.forcedMode ?? ""))
                    return;
                mode = owner.forcedMode ?? "";
                if (mode.Length > 0)
                    Core.SetOverride(Inspector, mode);
                else
                    Core.ClearOverride(Inspector);
            }
            catch (JibarmException fault)
            {
                Debug.LogError("Jibarm: " + fault.Message, owner);
            }
        }

        void TellSubject(float dt)
        {
            Transform root = owner.subject != null ? owner.subject : null;
            if (!ReferenceEquals(root, reader?.Root))
            {
                reader = root != null ? new SubjectReader(root) : null;
                teleports = hasFollowed;
                if (reader == null)
                    Core.ClearSubject();
            }
            if (reader == null)
                return;
            if (teleports)
                reader.Settle();
            Subject subject = reader.Read(Collision, owner.useSubjectUp, dt);
            if (teleports)
                Core.Teleport(subject);
            else
                Core.SetSubject(subject);
            sockets.Tell(Core, root);
            teleports = false;
            hasFollowed = true;
        }

        void DrawLines()
        {
            Core.GetDebugLines(lines);
            foreach (DebugLine line in lines)
            {
                int rgb = line.Color;
                Debug.DrawLine(line.From, line.To,
                               new Color((rgb >> 16 & 255) / 255f, (rgb >> 8 & 255) / 255f, (rgb & 255) / 255f));
            }
        }
    }
}
