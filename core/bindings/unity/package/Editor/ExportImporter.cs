using System;
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Jibarm.Editing
{
    /// <summary>Unity keeps .json for itself, so <see cref="ExportWatcher"/> chooses this for each export.</summary>
    [ScriptedImporter(1, new string[0], new[] { "json" })]
    public sealed class ExportImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            // Even a faulty export is an asset, or scenes would lose their references to it.
            JibarmExport export = ScriptableObject.CreateInstance<JibarmExport>();
            export.SetContents(File.ReadAllBytes(context.assetPath), context.assetPath);
            context.AddObjectToAsset("export", export);
            context.SetMainObject(export);
            try
            {
                using (CameraBundle bundle = export.Load())
                {
                    foreach (string warning in bundle.GetWarnings())
                        context.LogImportWarning(warning);
                }
            }
            catch (JibarmException fault)
            {
                context.LogImportError(fault.Message);
            }
            catch (DllNotFoundException)
            {
                context.LogImportWarning("Jibarm's library is missing on this platform, so the export is unchecked.");
            }
        }
    }
}
