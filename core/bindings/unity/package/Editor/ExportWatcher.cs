using System.IO;
using System.Text.RegularExpressions;
using UnityEditor;

namespace Jibarm.Editing
{
    /// <summary>Gives new exports to their importer, and changed ones to the cameras that are playing.</summary>
    internal sealed class ExportWatcher : AssetPostprocessor
    {
        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (string path in imported)
            {
                if (!path.EndsWith(".json", System.StringComparison.OrdinalIgnoreCase))
                    continue;
                JibarmExport export = AssetDatabase.LoadAssetAtPath<JibarmExport>(path);
                if (export != null)
                    HandOver(export);
                else if (AssetDatabase.GetImporterOverride(path) == null && IsExport(path))
                    AssetDatabase.SetImporterOverride<ExportImporter>(path);
            }
        }

        static bool IsExport(string path)
        {
            if (!File.Exists(path))
                return false;
            using (StreamReader reader = File.OpenText(path))
            {
                var start = new char[256];
                return Regex.IsMatch(new string(start, 0, reader.ReadBlock(start, 0, start.Length)),
                                     "\"kind\":\\s*\"bundle\",\\s*\"version\":\\s*\\d+,\\s*\"assets\"");
            }
        }

        static void HandOver(JibarmExport export)
        {
            NameDrawer.Forget();
            // An import may destroy the object that a camera holds, which then equals null but still has its fields.
            foreach (JibarmCamera camera in JibarmCamera.Running)
            {
                if (camera.export?.Source == export.Source)
                    camera.export = export;
            }
        }
    }
}
