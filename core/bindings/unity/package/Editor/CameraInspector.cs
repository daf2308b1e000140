using System;
using UnityEditor;
using UnityEngine;

namespace Jibarm.Editing
{
    [CustomEditor(typeof(JibarmCamera))]
    internal sealed class CameraInspector : Editor
    {
        string result;
        MessageType severity;

        public override void OnInspectorGUI()
        {
            var camera = (JibarmCamera)target;
            DrawDefaultInspector();
            if (camera.export == null)
                EditorGUILayout.HelpBox("Export into Assets, and drag cameras.json to Export.", MessageType.Warning);
            if (camera.subject == null)
                EditorGUILayout.HelpBox("Drag the character to Subject.", MessageType.Warning);

            using (new EditorGUI.DisabledScope(camera.Core == null))
            {
                if (GUILayout.Button("Check my collision"))
                    Run(() => Check(camera));
                if (GUILayout.Button("Save the last 30 seconds as a take"))
                    Run(() => Save(camera));
            }
            if (!string.IsNullOrEmpty(result))
                EditorGUILayout.HelpBox(result, severity);
        }

        void Run(Action action)
        {
            try
            {
                action();
            }
            catch (Exception fault) when (fault is JibarmException || fault is System.IO.IOException ||
                                          fault is UnauthorizedAccessException)
            {
                Tell(fault.Message, MessageType.Error);
            }
            // A dialog or a new message upsets the layout of the pass that is under way.
            GUIUtility.ExitGUI();
        }

        void Check(JibarmCamera camera)
        {
            string report = camera.CheckCollision().TrimEnd();
            if (report.Length == 0)
                Tell("The collision has no faults.", MessageType.Info);
            else
                Tell(report, report.Contains("error: ") ? MessageType.Error : MessageType.Warning);
        }

        void Save(JibarmCamera camera)
        {
            string path = EditorUtility.SaveFilePanel("Save in the Jibarm project's takes folder", "",
                                                      JibarmCamera.NewTakeName(), "json");
            if (path.Length == 0)
                return;
            camera.SaveRecentTake(path);
            Tell("Saved " + path, MessageType.Info);
        }

        void Tell(string words, MessageType type)
        {
            result = words;
            severity = type;
        }
    }
}
