using UnityEngine;

namespace Jibarm.Samples
{
    /// <summary>
    /// Builds a small game around the scene's main camera. W, A, S and D move, the mouse looks, and Q locks on.
    /// </summary>
    [AddComponentMenu("Jibarm/Jibarm Yard")]
    public sealed class JibarmYard : MonoBehaviour
    {
        const float Speed = 5;

        JibarmCamera view;
        CharacterController hero;

        void Start()
        {
            Make(PrimitiveType.Cube, new Vector3(0, -0.5f, 0), new Vector3(40, 1, 40));
            Make(PrimitiveType.Cube, new Vector3(0, 2, -6), new Vector3(12, 4, 1));
            Make(PrimitiveType.Cube, new Vector3(5, 2, 2), new Vector3(1, 4, 1));
            Make(PrimitiveType.Capsule, new Vector3(-2, 1, 8), Vector3.one).AddComponent<JibarmTarget>();

            GameObject body = Make(PrimitiveType.Capsule, new Vector3(0, 1.1f, 0), Vector3.one);
            Destroy(body.GetComponent<CapsuleCollider>());
            hero = body.AddComponent<CharacterController>();

            // In a game of your own, set these two in the inspector.
            view = Camera.main.gameObject.AddComponent<JibarmCamera>();
            view.export = Resources.Load<JibarmExport>("JibarmYard");
            view.subject = body.transform;
            Cursor.lockState = CursorLockMode.Locked;
        }

        void Update()
        {
            hero.SimpleMove(view.Steering * Speed);
            if (view.Steering.magnitude > 0.1f)
                hero.transform.rotation = Quaternion.LookRotation(view.Steering);
        }

        static GameObject Make(PrimitiveType shape, Vector3 position, Vector3 size)
        {
            GameObject made = GameObject.CreatePrimitive(shape);
            made.transform.position = position;
            made.transform.localScale = size;
            return made;
        }
    }
}
