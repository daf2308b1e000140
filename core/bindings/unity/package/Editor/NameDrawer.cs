using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Jibarm.Editing
{
    /// <summary>Lists a camera's own export's names, and in any other script those of every export.</summary>
    [CustomPropertyDrawer(typeof(JibarmNameAttribute))]
    internal sealed class NameDrawer : PropertyDrawer
    {
        static readonly Dictionary<string, string[]> Known = new Dictionary<string, string[]>();

        public static void Forget() => Known.Clear();

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            JibarmExport own = (property.serializedObject.targetObject as JibarmCamera)?.export;
            string[] names = NamesOf(own, ((JibarmNameAttribute)attribute).Kind);
            string value = property.stringValue;
            // A name that has gone stays on show, so that looking at a field never changes it.
            string[] values = names.Prepend("").Append(value).Distinct().ToArray();
            GUIContent[] choices = Array.ConvertAll(values, each => new GUIContent(
                each.Length == 0 ? "(default)" : names.Contains(each) ? each : each + " (missing)"));

            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            int chosen = EditorGUI.Popup(position, label, Array.IndexOf(values, value), choices);
            if (EditorGUI.EndChangeCheck())
                property.stringValue = values[chosen];
            EditorGUI.EndProperty();
        }

        static string[] NamesOf(JibarmExport own, NameKind kind)
        {
            string key = kind + (own != null ? " " + own.Source : "");
            if (Known.TryGetValue(key, out string[] names))
                return names;
            IEnumerable<JibarmExport> exports = own != null
                ? new[] { own }
                : AssetDatabase.FindAssets("t:" + nameof(JibarmExport)).Select(AssetDatabase.GUIDToAssetPath)
                    .Select(AssetDatabase.LoadAssetAtPath<JibarmExport>);
            return Known[key] = exports.SelectMany(each => Read(each, kind)).ToArray();
        }

        static IEnumerable<string> Read(JibarmExport export, NameKind kind)
        {
            try
            {
                using (CameraBundle bundle = export.Load())
                    return bundle.GetNames(kind);
            }
            catch (Exception fault) when (fault is JibarmException || fault is DllNotFoundException)
            {
                return Array.Empty<string>(); // The importer has told of it.
            }
        }
    }
}
