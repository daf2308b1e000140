using System.Collections.Generic;

namespace Jibarm
{
    /// <summary>Keeps one camera's focuses the same as the scene's enabled targets.</summary>
    internal sealed class TargetList
    {
        public const int Capacity = 128;

        readonly List<JibarmTarget> told = new List<JibarmTarget>(Capacity);

        public JibarmTarget Find(ulong? id)
        {
            foreach (JibarmTarget target in told)
            {
                if (target.Id == id)
                    return target;
            }
            return null;
        }

        public void Tell(GameCamera camera)
        {
            foreach (JibarmTarget target in told)
            {
                if (target == null || !target.isActiveAndEnabled)
                    camera.RemoveFocus(target.Id);
            }
            told.Clear();
            for (int i = 0; i < JibarmTarget.Enabled.Count && i < Capacity; ++i)
            {
                told.Add(JibarmTarget.Enabled[i]);
                camera.SetFocus(told[i].Focus);
            }
        }
    }
}
