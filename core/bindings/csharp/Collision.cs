using System;

namespace Jibarm
{
    /// <summary>
    /// The game's geometry, whose surfaces count from both sides. If a method throws, the camera's call finishes as in
    /// an empty world and then throws the same exception. Rays stand in for <see cref="IOverlapCollision"/>.
    /// </summary>
    public interface ICameraCollision
    {
        /// <summary>Finds the first contact along a path.</summary>
        bool Sweep(Sweep sweep, CollisionFilter filter, out Hit hit);
    }

    /// <summary>Geometry that can also be tested against a solid, which finds what is too thin for rays.</summary>
    public interface IOverlapCollision : ICameraCollision
    {
        /// <summary>Finds any surface that reaches into the pyramid. The hit needs only its kind and object.</summary>
        bool Overlap(Pyramid pyramid, CollisionFilter filter, out Hit hit);
    }

    /// <summary>What a query counts. It describes that query only until the callback returns.</summary>
    public readonly struct CollisionFilter
    {
        readonly long[] skipped;

        internal CollisionFilter(bool world, bool characters, long[] skipped, int skippedCount)
        {
            World = world;
            Characters = characters;
            SkippedCount = skippedCount;
            this.skipped = skipped;
        }

        /// <summary>Blockers too.</summary>
        public bool World { get; }
        public bool Characters { get; }
        /// <summary>How many objects to leave out, the subject's among them.</summary>
        public int SkippedCount { get; }

        public ulong GetSkipped(int index)
        {
            if (index < 0 || index >= SkippedCount)
                throw new ArgumentOutOfRangeException(nameof(index));
            return unchecked((ulong)skipped[index]);
        }

        public bool Accepts(ulong objectId, ObjectKind kind = ObjectKind.World)
        {
            for (int i = 0; i < SkippedCount; ++i)
            {
                if (GetSkipped(i) == objectId)
                    return false;
            }
            return kind == ObjectKind.Character ? Characters : World;
        }
    }

    public struct Hit
    {
        /// <summary>How much of the path the sphere traveled; 0 if it touches at its start.</summary>
        public double Fraction { get; set; }
        /// <summary>From the surface toward the sphere. Optional.</summary>
        public Vec3 Normal { get; set; }
        public ObjectKind Kind { get; set; }
        /// <summary>The game's own number for it.</summary>
        public ulong ObjectId { get; set; }
        /// <summary>Optional: what the request "ignore" matches.</summary>
        public string Name { get; set; }
    }
}
