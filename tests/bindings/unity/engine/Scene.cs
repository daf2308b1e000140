// Stand-ins for Unity's objects. What Unity does not have is in the class Fake, or begins with that word.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { Off, On, TwoSided, ShadowsOnly }
    public struct ScriptableRenderContext { }

    public static class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, Camera> beginCameraRendering, endCameraRendering;
        internal static void Send(bool begins, Camera camera) =>
            (begins ? beginCameraRendering : endCameraRendering)?.Invoke(default(ScriptableRenderContext), camera);
    }
}

namespace UnityEngine
{
    public class PropertyAttribute : Attribute { }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menu) { } }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public sealed class TooltipAttribute : PropertyAttribute { public TooltipAttribute(string text) { } }
    public sealed class HeaderAttribute : PropertyAttribute { public HeaderAttribute(string text) { } }
    public sealed class MinAttribute : PropertyAttribute { public MinAttribute(float least) { } }
    public sealed class RangeAttribute : PropertyAttribute { public RangeAttribute(float least, float most) { } }

    public enum FakePipeline { BuiltIn, Universal, HighDefinition }

    public static class Fake
    {
        public static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();
        public static readonly List<Component> Parts = new List<Component>();
        public static readonly List<Collider> Colliders = new List<Collider>();
        public static readonly List<string> Log = new List<string>();
        public static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();
        public static int Lines, Fills;
        public static bool IsDebugBuild = true;
        public static Color FillColor;
        public static FakePipeline Pipeline;

        public static void Frame()
        {
            Fills = Lines = 0;
            for (int stage = 0; stage < 4; ++stage)
            {
                if (stage == 3)
                    Render();
                for (int i = 0; i < Scripts.Count; ++i)
                    Scripts[i].FakeRun(stage);
            }
            Input.FakeMotion = Input.mouseScrollDelta = Vector2.zero;
        }

        static void Render()
        {
            foreach (Component each in Parts)
            {
                if (!(each is Camera camera) || !camera.enabled)
                    continue;
                if (Pipeline == FakePipeline.BuiltIn)
                    Camera.onPreCull?.Invoke(camera);
                else
                    Rendering.RenderPipelineManager.Send(true, camera);
                camera.FakeDraw?.Invoke();
                if (Pipeline == FakePipeline.BuiltIn)
                    Camera.onPostRender?.Invoke(camera);
                else if (Pipeline == FakePipeline.Universal)
                    Rendering.RenderPipelineManager.Send(false, camera);
            }
            // HDRP culls for every camera before it ends the first.
            foreach (Component each in Parts)
            {
                if (Pipeline == FakePipeline.HighDefinition && each is Camera camera)
                    Rendering.RenderPipelineManager.Send(false, camera);
            }
        }

        public static void Clear()
        {
            foreach (MonoBehaviour each in Scripts)
                each.enabled = false;
            Scripts.Clear();
            Pipeline = FakePipeline.BuiltIn;
            Parts.Clear();
            Colliders.Clear();
            Log.Clear();
            Assets.Clear();
            Input.FakeHeld.Clear();
            Time.deltaTime = Time.unscaledDeltaTime;
            Application.platform = RuntimePlatform.LinuxPlayer;
        }
    }

    public class Object
    {
        string ownName = "";
        public bool FakeIsDestroyed;
        // A new string each time, as in Unity.
        public virtual string name { get => new string(ownName.ToCharArray()); set => ownName = value; }
        public static bool operator ==(Object a, Object b) => ReferenceEquals(a, b) || IsGone(a) && IsGone(b);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        static bool IsGone(Object each) => each?.FakeIsDestroyed ?? true;

        public static void Destroy(Object each)
        {
            if (each is GameObject whole)
                whole.FakeParts.ForEach(Destroy);
            if (each is MonoBehaviour script)
                script.enabled = false;
            Fake.Parts.Remove(each as Component);
            Fake.Colliders.Remove(each as Collider);
            each.FakeIsDestroyed = true;
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public enum PrimitiveType { Capsule, Cube }

    public sealed class GameObject : Object
    {
        public readonly List<Component> FakeParts = new List<Component>();
        public int layer;
        bool isActive = true;
        public bool activeInHierarchy => isActive && (transform.parent?.gameObject.activeInHierarchy ?? true);
        public void SetActive(bool value) => isActive = value;
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); }
        public Transform transform { get; }
        public T GetComponent<T>() => FakeParts.Where(each => each != null).OfType<T>().FirstOrDefault();

        public T AddComponent<T>() where T : Component
        {
            T part = Activator.CreateInstance<T>();
            part.gameObject = this;
            FakeParts.Add(part);
            Fake.Parts.Add(part);
            if (part is Collider collider)
                Fake.Colliders.Add(collider);
            (part as MonoBehaviour)?.FakeAwake();
            return part;
        }

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<Renderer>();
            if (type == PrimitiveType.Cube)
                made.AddComponent<BoxCollider>();
            else
                made.AddComponent<CapsuleCollider>();
            return made;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public override string name => gameObject.name;
        public Transform transform => FakeIsDestroyed ? throw new InvalidOperationException() : gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T found) => (found = GetComponent<T>()) != null;
        public T GetComponentInChildren<T>() where T : class => GetComponentsInChildren<T>().FirstOrDefault();
        public T GetComponentInParent<T>() where T : class =>
            GetComponent<T>() ?? transform.parent?.GetComponentInParent<T>();

        public T[] GetComponentsInChildren<T>() where T : class
        {
            var result = new List<T>();
            GetComponentsInChildren(false, result);
            return result.ToArray();
        }

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) where T : class
        {
            result.Clear();
            foreach (Component each in Fake.Parts)
            {
                if (each is T wanted && each.transform.IsChildOf(transform) &&
                    (includeInactive || each.gameObject.activeInHierarchy))
                    result.Add(wanted);
            }
        }
    }

    // A parent moves nothing: every pose is in the world.
    public sealed class Transform : Component
    {
        public Transform parent;
        public Vector3 position, localScale = Vector3.one;
        public Quaternion rotation = new Quaternion(0, 0, 0, 1);
        public Vector3 lossyScale => localScale;
        public Vector3 up => rotation * Vector3.up;
        public Vector3 forward => rotation * new Vector3(0, 0, 1);
        public Vector3 eulerAngles => new Vector3(0, (float)(Math.Atan2(forward.x, forward.z) * 180 / Math.PI), 0);
        public bool IsChildOf(Transform other) => this == other || parent != null && parent.IsChildOf(other);
        public void SetPositionAndRotation(Vector3 at, Quaternion turn) { position = at; rotation = turn; }
        public Vector3 TransformPoint(Vector3 point) => position + rotation * Vector3.Scale(point, localScale);
        public Vector3 InverseTransformPoint(Vector3 point) =>
            Vector3.Scale(new Quaternion(rotation.x, rotation.y, rotation.z, -rotation.w) * (point - position),
                          new Vector3(1 / localScale.x, 1 / localScale.y, 1 / localScale.z));
    }

    public class MonoBehaviour : Component
    {
        Action[] stages;
        bool isEnabled;
        public bool useGUILayout = true;
        public bool isActiveAndEnabled => isEnabled;
        public bool enabled
        {
            get => isEnabled;
            set
            {
                if (isEnabled != value)
                    Message((isEnabled = value) ? "OnEnable" : "OnDisable")?.Invoke();
            }
        }

        internal void FakeAwake()
        {
            stages = Array.ConvertAll(new[] { "Start", "Update", "LateUpdate", "OnGUI" }, Message);
            Fake.Scripts.Add(this);
            enabled = true;
        }

        internal void FakeRun(int stage)
        {
            if (isEnabled)
                stages[stage]?.Invoke();
            if (stage == 0)
                stages[0] = null;
        }

        Action Message(string message) => (Action)GetType()
            .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.CreateDelegate(typeof(Action), this);
    }

    public sealed class RenderTexture : Object { }

    public sealed class Camera : Component
    {
        public delegate void CameraCallback(Camera camera);
        public static CameraCallback onPreCull, onPostRender;
        public Action FakeDraw;
        public static Camera main { get; set; }
        public Rect rect = new Rect(0, 0, 1, 1);
        public RenderTexture targetTexture;
        public bool enabled = true, orthographic;
        public float orthographicSize, fieldOfView, nearClipPlane, farClipPlane;
        public enum GateFitMode { None, Vertical, Horizontal }
        public const float kMinAperture = 0.7f, kMaxAperture = 32;
        public bool usePhysicalProperties;
        public GateFitMode gateFit = GateFitMode.Horizontal;
        public Vector2 sensorSize = new Vector2(36, 24), lensShift;
        public float focalLength = 35, focusDistance = 10, aperture = 16;
        public float aspect => rect.width * Screen.width / (rect.height * Screen.height);
    }

    public sealed class MaterialPropertyBlock
    {
        public string FakeName;
        public float FakeValue = 1;
        public bool isEmpty => FakeName == null;
        public void SetFloat(string name, float value) { FakeName = name; FakeValue = value; }
        internal void Copy(MaterialPropertyBlock other) => SetFloat(other?.FakeName, other?.FakeValue ?? 1);
    }

    public class Renderer : Component
    {
        public readonly MaterialPropertyBlock FakeBlock = new MaterialPropertyBlock();
        public Rendering.ShadowCastingMode shadowCastingMode = Rendering.ShadowCastingMode.On;
        public bool forceRenderingOff, FakeHasBlock;
        public void GetPropertyBlock(MaterialPropertyBlock block) => block.Copy(FakeBlock);

        public void SetPropertyBlock(MaterialPropertyBlock block)
        {
            FakeBlock.Copy(block);
            FakeHasBlock = block != null;
        }
    }

    public sealed class SkinnedMeshRenderer : Renderer { }

    public enum HumanBodyBones { Hips, Neck = 9, Head, LastBone = 55 }
    public sealed class Avatar : Object { public bool isValid = true, isHuman; }

    public sealed class Animator : Component
    {
        public readonly Transform[] FakeBones = new Transform[(int)HumanBodyBones.LastBone];
        public Avatar avatar;
        public Transform GetBoneTransform(HumanBodyBones bone) =>
            avatar != null && avatar.isValid && avatar.isHuman
                ? FakeBones[(int)bone] : throw new InvalidOperationException();
    }

    public static class Time { public static float deltaTime = 1f / 60, unscaledDeltaTime = 1f / 60; }
    public enum RuntimePlatform { LinuxPlayer, WindowsPlayer, WindowsEditor, WebGLPlayer }

    public static class Application
    {
        public static RuntimePlatform platform;
        public static string productName => "Yard";
    }

    public static class Screen { public static int width = 1920, height = 1080; }
    public enum CursorLockMode { None, Locked }
    public static class Cursor { public static CursorLockMode lockState; }
    public static class Resources { public static T Load<T>(string path) where T : Object => (T)Fake.Assets[path]; }

    public static class Debug
    {
        public static bool isDebugBuild => Fake.IsDebugBuild;
        public static void LogError(object words, Object context) => Fake.Log.Add("error: " + words);
        public static void LogWarning(object words, Object context) => Fake.Log.Add("warning: " + words);
        public static void DrawLine(Vector3 start, Vector3 end, Color color) => ++Fake.Lines;
    }

    public enum EventType { Repaint }
    public sealed class Event { public static readonly Event current = new Event(); public EventType type; }
    public sealed class Texture2D { public static Texture2D whiteTexture => null; }

    public static class GUI
    {
        public static Color color;
        public static void DrawTexture(Rect position, Texture2D image) { ++Fake.Fills; Fake.FillColor = color; }
    }
}
