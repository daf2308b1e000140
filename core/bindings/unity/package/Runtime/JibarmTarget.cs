using System.Collections.Generic;
using UnityEngine;

namespace Jibarm
{
    /// <summary>While this is enabled, every camera can lock on to its object, or frame it.</summary>
    [AddComponentMenu("Jibarm/Jibarm Target"), DisallowMultipleComponent]
    public sealed class JibarmTarget : MonoBehaviour
    {
        [Tooltip("The point to look at, in this object's space.")]
        public Vector3 offset;
        [Min(0)]
        public float radius = 0.5f;
        [Tooltip("Above 0 it is framed with the subject. At 0 it can only be locked on to."), Range(0, 10)]
        public float weight;

        internal static readonly List<JibarmTarget> Enabled = new List<JibarmTarget>();

        [System.NonSerialized] ulong id;

        /// <summary>Its number as a focus, and that of the colliders in and below its object.</summary>
        public ulong Id => id != 0 ? id : id = SceneCollision.NewId();

        internal Focus Focus =>
            new Focus { ObjectId = Id, Position = transform.TransformPoint(offset), Radius = radius, Weight = weight };

        void OnEnable() => Enabled.Add(this);

        void OnDisable() => Enabled.Remove(this);
    }
}
