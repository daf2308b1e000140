using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using UnityEngine;

namespace Jibarm
{
    /// <summary>Plays an export through this object's camera. An export and a subject are all that it needs.</summary>
    [AddComponentMenu("Jibarm/Jibarm Camera"), RequireComponent(typeof(Camera)), DisallowMultipleComponent]
    [DefaultExecutionOrder(-50)] // So that the game's own Update sees this frame's input.
    public sealed class JibarmCamera : MonoBehaviour
    {
        const int RecentSeconds = 30;

        [Tooltip("An imported cameras.json.")]
        public JibarmExport export;
        [Tooltip("What to follow. Its Character Controller or Capsule Collider gives its size.")]
        public Transform subject;
        [Tooltip("Shows this mode, whatever the project would choose."), JibarmName(NameKind.Modes)]
        public string forcedMode = "";
        [Tooltip("Takes the subject's up for the camera's, on walls and planets.")]
        public bool useSubjectUp;
        [Tooltip("Reads the devices, with the project's bindings. Turn it off for menus and split screen.")]
        public bool readInput = true;

        [Header("Level")]
        [Tooltip("Whose zones, rails and marks count. The default is the project's own."), JibarmName(NameKind.Levels)]
        public string level = "";
        [Tooltip("The designer's level in this scene, if it was moved or turned. It is read as the camera starts.")]
        public Transform levelRoot;
        public LayerMask collisionLayers = Physics.DefaultRaycastLayers;
        [Tooltip("Those of the collision layers that hold characters. A Character Controller is always one.")]
        public LayerMask characterLayers;

        [Header("Drawing")]
        public bool drawFades = true;
        [Tooltip("Fades or hides the subject when the camera is too close to it.")]
        public bool fadeSubject = true;
        [Tooltip("The float that fades the subject's shaders, such as _Opacity. With none, the subject is hidden.")]
        public string opacityProperty = "";

        [Header("Debugging")]
        [Tooltip("Shows why the view is where it is, as gizmos.")]
        public bool drawDebugLines;
        [Tooltip("Keeps the last 30 seconds, to be saved as a take. It is read as the camera starts.")]
        public bool keepRecent = true;

        [Header("Live Link")]
        [Tooltip("Lets Jibarm's editor tune this camera and watch it. Only the editor and development builds link.")]
        public bool liveLink;
        [Tooltip("What Jibarm's editor lists it as. The default is this object's name and the product's.")]
        public string linkName = "";
        [Tooltip("Where Jibarm's editor listens.")]
        public string linkAddress = LiveLink.DefaultAddress;
        [Tooltip("The pairing code that it shows, for a game on another machine.")]
        public string linkCode = "";

        internal static readonly List<JibarmCamera> Running = new List<JibarmCamera>();

        // All that is native is in here, which Unity cannot serialize, and so does not carry through a domain reload.
        CameraSession session;

        /// <summary>Raised after the view has been set, for each event of the frame.</summary>
        public event Action<CameraEvent> Happened;

        /// <summary>
        /// The camera itself, for requests and results. It is null while this is disabled or has no export that loads,
        /// and is a new one each time that this is enabled.
        /// </summary>
        public GameCamera Core => Session?.Core;
        public CameraView View { get; private set; }
        /// <summary>With <see cref="readInput"/>: where the player wants to move, of length 0 to 1.</summary>
        public Vector3 Steering { get; private set; }

        /// <summary>It plays the settings of an editor that is linked now.</summary>
        public bool IsLinked => session != null && session.Link.IsLinked;

        public JibarmTarget LockedTarget
        {
            get => Session?.Targets.Find(Core.Lock);
            set
            {
                if (Core == null)
                    return;
                session.Targets.Tell(Core);
                Core.Lock = value != null ? value.Id : (ulong?)null;
            }
        }

        CameraSession Session => session != null && session.Load() ? session : null;

        /// <summary>Call this after putting the subject somewhere else, so that the view does not chase it.</summary>
        public void Teleport() => session?.Teleport();

        /// <summary>For a UnityEvent, such as a timeline's signal, or an animation's event.</summary>
        public void PlayShake(string shake) => Core?.PlayShake(shake);

        /// <summary>
        /// Gives a role to an object, for the sequence that plays or else the next. It is measured as the subject is,
        /// and followed until the view is back from that sequence.
        /// </summary>
        public void BindRole(string role, Transform actor)
        {
            if (actor == null)
                throw new ArgumentNullException(nameof(actor));
            Session?.BindRole(role, actor);
        }

        /// <summary>Plays a sequence over every other mode. These four also suit a UnityEvent.</summary>
        public void PlaySequence(string sequence) => Core?.PlaySequence(sequence);

        /// <summary>Goes on to the next shot, also from one that holds.</summary>
        public void NextShot() => Core?.NextShot();

        /// <summary>Ends the sequence. The cues that are left still come.</summary>
        public void SkipSequence() => Core?.SkipSequence();

        /// <summary>Breaks the sequence off, with no more cues.</summary>
        public void StopSequence() => Core?.StopSequence();

        /// <summary>The collider of an <see cref="Occluder"/>, or null.</summary>
        public Collider FindCollider(ulong objectId) => session?.Collision.Find(objectId);

        /// <summary>Gives a line for each fault in what the camera collides with, or "".</summary>
        public string CheckCollision() => Started().CheckCollision();

        /// <summary>Writes the last 30 seconds to a file, whose name is the take's id.</summary>
        public void SaveRecentTake(string path) =>
            File.WriteAllText(path, Started().GetRecent(Path.GetFileNameWithoutExtension(path)));

        internal static string NewTakeName() =>
            "played_" + DateTime.Now.ToString("MMdd_HHmmss", CultureInfo.InvariantCulture);

        GameCamera Started() => Core ?? throw new InvalidOperationException("the camera is not playing an export");

        void OnEnable()
        {
            useGUILayout = false; // Layout makes garbage.
            session = new CameraSession(this, RecentSeconds);
            Running.Add(this);
        }

        // Unity also calls this before a domain reload, after which native code could not call back.
        void OnDisable()
        {
            Running.Remove(this);
            session.Dispose();
            session = null;
            Steering = Vector3.zero;
        }

        void Update() => Steering = Session?.ReadInput() ?? Vector3.zero;

        void LateUpdate()
        {
            CameraSession playing = Session;
            if (playing == null || !playing.Advance(Time.deltaTime))
                return;
            View = playing.View;
            foreach (CameraEvent each in playing.Events)
            {
                if (each.Type == CameraEventType.Warning)
                    Debug.LogWarning("Jibarm: " + each.Name, this);
                Happened?.Invoke(each);
            }
        }

        void OnGUI()
        {
            if (Event.current.type == EventType.Repaint)
                session?.Picture.DrawOver(session.View, drawFades);
        }
    }
}
