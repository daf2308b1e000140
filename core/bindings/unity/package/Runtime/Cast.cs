using System.Collections.Generic;
using UnityEngine;

namespace Jibarm
{
    /// <summary>Tells one camera where the objects are that play its roles, until the view is back from them.</summary>
    internal sealed class Cast
    {
        readonly List<Actor> actors = new List<Actor>();
        readonly List<ModeShare> stack = new List<ModeShare>(8);
        bool hasPlayed;

        /// <summary>No actor is the player.</summary>
        public void Bind(GameCamera camera, SceneCollision collision, string role, Transform root, bool ownUp)
        {
            Actor actor = root != null ? Find(root) ?? Hire(root, collision) : null;
            try
            {
                actor?.Tell(camera, ownUp);
                camera.BindRole(role, actor?.Name ?? "player");
                foreach (Actor each in actors)
                    each.Roles.Remove(role);
                actor?.Roles.Add(role);
                hasPlayed = false;
            }
            finally
            {
                Dismiss(camera, false);
            }
        }

        public void Tell(GameCamera camera, bool ownUp)
        {
            if (actors.Count == 0)
                return;
            bool plays = camera.Sequence.Length > 0;
            hasPlayed |= plays;
            camera.GetStack(stack);
            Dismiss(camera, hasPlayed && !plays && stack.Count <= 1);
            foreach (Actor actor in actors)
                actor.Tell(camera, ownUp);
        }

        /// <summary>An actor's colliders count as one, so that none of them hides it.</summary>
        public ulong? IdOf(Transform part)
        {
            foreach (Actor actor in actors)
            {
                if (actor.Reader.Root != null && part.IsChildOf(actor.Reader.Root))
                    return actor.Id;
            }
            return null;
        }

        Actor Find(Transform root)
        {
            foreach (Actor actor in actors)
            {
                if (actor.Reader.Root == root)
                    return actor;
            }
            return null;
        }

        Actor Hire(Transform root, SceneCollision collision)
        {
            Collider body = root.GetComponentInChildren<Collider>();
            var actor = new Actor
            {
                Name = "actor/" + SceneCollision.NewId(),
                Id = body != null ? collision.IdOf(body) : SceneCollision.NewId(),
                Reader = new SubjectReader(root),
            };
            actors.Add(actor);
            return actor;
        }

        void Dismiss(GameCamera camera, bool everyone)
        {
            for (int i = actors.Count; i-- > 0;)
            {
                if (!everyone && actors[i].Roles.Count > 0 && actors[i].Reader.Root != null)
                    continue;
                if (actors[i].IsPlaced)
                    camera.RemoveTarget(actors[i].Name);
                actors.RemoveAt(i);
            }
        }

        sealed class Actor
        {
            public readonly List<string> Roles = new List<string>();
            public string Name;
            public ulong Id;
            public SubjectReader Reader;
            public bool IsPlaced;

            public void Tell(GameCamera camera, bool ownUp)
            {
                Subject body = Reader.ReadBody(ownUp);
                camera.SetTarget(Name, new Target
                {
                    Position = body.Position,
                    Rotation = body.Rotation,
                    Radius = body.Radius,
                    HalfHeight = body.HalfHeight,
                    ObjectId = Id,
                    Up = body.Up,
                });
                IsPlaced = true;
            }
        }
    }
}
