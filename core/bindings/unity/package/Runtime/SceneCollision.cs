using System;
using System.Collections.Generic;
using UnityEngine;

namespace Jibarm
{
    /// <summary>Answers a camera's queries from Unity's physics.</summary>
    internal sealed class SceneCollision : ICameraCollision
    {
        // Unity's sphere cast is undefined for a radius of 0.
        const float LeastRadius = 0.001f;
        const QueryTriggerInteraction NoTriggers = QueryTriggerInteraction.Ignore;

        static ulong lastId;

        readonly JibarmCamera owner;
        readonly Cast roles;
        readonly Dictionary<Collider, Known> known = new Dictionary<Collider, Known>();
        readonly List<Collider> destroyed = new List<Collider>();
        int pruneAt = 256;
        Collider[] touching = new Collider[32];
        RaycastHit[] hits = new RaycastHit[32];

        public SceneCollision(JibarmCamera owner, Cast roles)
        {
            this.owner = owner;
            this.roles = roles;
        }

        /// <summary>Gives the designer's marks.</summary>
        public CameraBundle Bundle { get; set; }
        public string Level { get; set; } = "";
        /// <summary>What the last sweep stopped at.</summary>
        public Collider LastHit { get; private set; }

        // Unity's own numbers changed their type and their accessor during Unity 6.
        public static ulong NewId() => ++lastId;

        public void Forget() => known.Clear();

        public ulong IdOf(Collider collider) => Meet(collider).Id;

        public Collider Find(ulong id)
        {
            foreach (KeyValuePair<Collider, Known> each in known)
            {
                if (each.Value.Id == id && each.Key != null)
                    return each.Key;
            }
            return null;
        }

        public bool Sweep(Sweep sweep, CollisionFilter filter, out Hit hit)
        {
            Vector3 from = sweep.From;
            Vector3 path = (Vector3)sweep.To - from;
            float radius = sweep.Radius < LeastRadius ? 0 : (float)sweep.Radius;
            hit = default(Hit);
            LastHit = null;

            // A cast needs a path, and makes up the normal of what it starts in.
            for (int i = radius > 0 ? Overlap(from, radius) : 0; i-- > 0;)
            {
                if (Accept(touching[i], filter, ref hit))
                    return true;
            }

            float length = path.magnitude;
            float nearest = float.MaxValue;
            for (int i = length > 1e-6f ? Cast(from, radius, path / length, length) : 0; i-- > 0;)
            {
                if (hits[i].distance >= nearest || !Accept(hits[i].collider, filter, ref hit))
                    continue;
                nearest = hits[i].distance;
                hit.Fraction = nearest / length;
                // A back face may come with its front's normal.
                hit.Normal = Vector3.Dot(hits[i].normal, path) > 0 ? -hits[i].normal : hits[i].normal;
            }
            return nearest < float.MaxValue;
        }

        // Results come in no order, so a full buffer may lack the one that matters.
        int Overlap(Vector3 center, float radius)
        {
            int count;
            while ((count = Physics.OverlapSphereNonAlloc(center, radius, touching, owner.collisionLayers,
                                                          NoTriggers)) == touching.Length)
                touching = new Collider[2 * count];
            return count;
        }

        int Cast(Vector3 from, float radius, Vector3 direction, float length)
        {
            int layers = owner.collisionLayers;
            bool backFaces = Physics.queriesHitBackfaces;
            Physics.queriesHitBackfaces = true;
            int count;
            while ((count = radius > 0
                        ? Physics.SphereCastNonAlloc(from, radius, direction, hits, length, layers, NoTriggers)
                        : Physics.RaycastNonAlloc(from, direction, hits, length, layers, NoTriggers)) == hits.Length)
                hits = new RaycastHit[2 * count];
            Physics.queriesHitBackfaces = backFaces;
            return count;
        }

        bool Accept(Collider collider, CollisionFilter filter, ref Hit hit)
        {
            if (owner.subject != null && collider.transform.IsChildOf(owner.subject))
                return false;
            Known body = Meet(collider);
            body.Id = roles.IdOf(collider.transform) ?? body.Id;
            ObjectKind kind = KindOf(collider, body.Mark);
            if (!filter.Accepts(body.Id, kind))
                return false;
            hit = new Hit { ObjectId = body.Id, Kind = kind, Name = body.Name };
            LastHit = collider;
            return true;
        }

        ObjectKind KindOf(Collider collider, ObjectMark mark)
        {
            if (collider is CharacterController || (owner.characterLayers & 1 << collider.gameObject.layer) != 0)
                return ObjectKind.Character;
            if (mark == ObjectMark.Ignored || mark == ObjectMark.VisualOnly || mark == ObjectMark.LeftOut)
                return ObjectKind.Ignored;
            return mark == ObjectMark.CameraOnly ? ObjectKind.Blocker : ObjectKind.World;
        }

        // Reading a name makes garbage, so it is read once.
        Known Meet(Collider collider)
        {
            if (known.TryGetValue(collider, out Known body))
                return body;
            if (known.Count >= pruneAt)
                Prune();
            JibarmTarget target = collider.GetComponentInParent<JibarmTarget>();
            body.Id = target != null ? target.Id : NewId();
            body.Name = collider.name;
            body.Mark = Bundle.GetMark(body.Name, Level);
            return known[collider] = body;
        }

        void Prune()
        {
            foreach (KeyValuePair<Collider, Known> each in known)
            {
                if (each.Key == null)
                    destroyed.Add(each.Key);
            }
            foreach (Collider each in destroyed)
                known.Remove(each);
            destroyed.Clear();
            pruneAt = Math.Max(256, 2 * known.Count);
        }

        struct Known
        {
            public ulong Id;
            public string Name;
            public ObjectMark Mark;
        }
    }
}
