using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Jibarm
{
    /// <summary>Fades or hides the subject's renderers, and leaves them as it found them.</summary>
    internal sealed class SubjectFader
    {
        readonly List<Renderer> renderers = new List<Renderer>(32);
        readonly List<ShadowCastingMode> shadows = new List<ShadowCastingMode>(32);
        readonly MaterialPropertyBlock block = new MaterialPropertyBlock();
        string fadedBy;
        bool isHidden;

        /// <summary>Without a shader's property to fade by, it can only hide.</summary>
        public void Show(Transform subject, string property, in CameraView view)
        {
            bool canFade = !string.IsNullOrEmpty(property);
            if (canFade ? view.SubjectOpacity >= 1 : !view.HideSubject)
            {
                Restore();
            }
            else if (canFade)
            {
                if (fadedBy != property)
                    Gather(subject);
                fadedBy = property;
                SetOpacity((float)view.SubjectOpacity);
            }
            else if (!isHidden)
            {
                Gather(subject);
                Hide();
            }
        }

        public void Restore()
        {
            if (fadedBy != null)
                SetOpacity(1);
            for (int i = 0; isHidden && i < renderers.Count; ++i)
            {
                if (renderers[i] == null)
                    continue;
                renderers[i].shadowCastingMode = shadows[i];
                if (shadows[i] == ShadowCastingMode.Off)
                    renderers[i].forceRenderingOff = false;
            }
            fadedBy = null;
            isHidden = false;
        }

        // Anew each time, since a character picks things up.
        void Gather(Transform subject)
        {
            Restore();
            subject.GetComponentsInChildren(true, renderers);
        }

        void Hide()
        {
            isHidden = true;
            renderers.RemoveAll(each => each.forceRenderingOff); // The game has hidden these itself.
            shadows.Clear();
            foreach (Renderer each in renderers)
            {
                shadows.Add(each.shadowCastingMode);
                if (each.shadowCastingMode == ShadowCastingMode.Off)
                    each.forceRenderingOff = true;
                else
                    each.shadowCastingMode = ShadowCastingMode.ShadowsOnly;
            }
        }

        void SetOpacity(float opacity)
        {
            foreach (Renderer each in renderers)
            {
                if (each == null)
                    continue;
                each.GetPropertyBlock(block);
                block.SetFloat(fadedBy, opacity);
                each.SetPropertyBlock(block);
            }
        }
    }
}
