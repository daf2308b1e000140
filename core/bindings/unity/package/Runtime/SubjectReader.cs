using System;
using UnityEngine;

namespace Jibarm
{
    /// <summary>Describes one object of the scene as a subject, however the game moves it.</summary>
    internal sealed class SubjectReader
    {
        // For an object with no capsule, whose origin is taken for a person's feet.
        const float UsualHalfHeight = 0.9f;
        const float GroundReach = 0.2f;
        const int AlongY = 1;

        readonly CharacterController controller;
        readonly CapsuleCollider capsule;
        Vector3 lastPosition;
        Rigidbody lastRide;
        Vector3 lastSeat;
        Vector3 velocity;

        public SubjectReader(Transform root)
        {
            Root = root;
            controller = root.GetComponentInChildren<CharacterController>();
            capsule = Array.Find(root.GetComponentsInChildren<CapsuleCollider>(), IsBody);
            Settle();
        }

        public Transform Root { get; }

        /// <summary>After a jump in position, which is no movement.</summary>
        public void Settle()
        {
            lastPosition = Root.position;
            lastRide = null;
            velocity = Vector3.zero;
        }

        /// <summary>Only its pose and size.</summary>
        public Subject ReadBody(bool ownUp)
        {
            Vector3 up = ownUp ? Root.up : Vector3.up;
            var subject = new Subject { Rotation = Root.rotation, Up = ownUp ? up : Vector3.zero };
            if (controller != null)
                Measure(ref subject, controller.transform, controller.center, controller.radius, controller.height);
            else if (capsule != null)
                Measure(ref subject, capsule.transform, capsule.center, capsule.radius, capsule.height);
            else
                subject.Position = Root.position + up * UsualHalfHeight;
            return subject;
        }

        public Subject Read(SceneCollision collision, bool ownUp, float dt)
        {
            Subject subject = ReadBody(ownUp);
            Vector3 up = ownUp ? Root.up : Vector3.up;
            float reach = (subject.HalfHeight > 0 ? (float)subject.HalfHeight : UsualHalfHeight) + GroundReach;
            var down = new Sweep(subject.Position, (Vector3)subject.Position - up * reach, 0);
            bool overGround = collision.Sweep(down, new CollisionFilter(true, false, null, 0), out Hit ground);
            subject.InAir = !overGround && !(controller != null && controller.isGrounded);

            Rigidbody ride = overGround ? collision.LastHit.attachedRigidbody : null;
            if (ride != null)
            {
                subject.Platform = ground.ObjectId;
                subject.PlatformPosition = ride.transform.position;
                subject.PlatformRotation = ride.transform.rotation;
            }
            if (dt > 0)
                Track(ride, dt);
            subject.Velocity = velocity;
            return subject;
        }

        // A ragdoll's limb has a Rigidbody of its own.
        bool IsBody(CapsuleCollider each) =>
            each.direction == AlongY && !each.isTrigger &&
            (each.transform == Root || !each.TryGetComponent(out Rigidbody _));

        // The parameter "speed" is the character's own, without that of what it rides.
        void Track(Rigidbody ride, float dt)
        {
            Vector3 before = ride != null && ride == lastRide ? ride.transform.TransformPoint(lastSeat) : lastPosition;
            velocity = (Root.position - before) / dt;
            lastPosition = Root.position;
            lastRide = ride;
            if (ride != null)
                lastSeat = ride.transform.InverseTransformPoint(lastPosition);
        }

        static void Measure(ref Subject subject, Transform body, Vector3 center, float radius, float height)
        {
            Vector3 scale = body.lossyScale;
            subject.Position = body.TransformPoint(center);
            subject.Radius = radius * Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
            subject.HalfHeight = Mathf.Max(height / 2 * Mathf.Abs(scale.y), (float)subject.Radius);
        }
    }
}
