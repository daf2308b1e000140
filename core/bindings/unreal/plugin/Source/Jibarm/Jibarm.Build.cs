using System;
using System.IO;
using UnrealBuildTool;

public class Jibarm : ModuleRules
{
    public Jibarm(ReadOnlyTargetRules Target) : base(Target)
    {
        // These keep Unreal's headers, and so its macros such as check, out of JibarmRuntime.cpp.
        PCHUsage = PCHUsageMode.NoPCHs;
        bUseUnity = false;
        CppStandard = CppStandardVersion.Cpp20;
        // Fast math would drop the runtime's tests for numbers that are not finite. 5.4 may lack this setting.
        var Semantics = GetType().GetProperty("FPSemantics");
        Semantics?.SetValue(this, Enum.Parse(Semantics.PropertyType, "Precise"));

        // Outside this folder, where every .cpp file would be compiled on its own.
        string ThirdParty = Path.Combine(PluginDirectory, "Source", "ThirdParty");
        PublicIncludePaths.Add(Path.Combine(ThirdParty, "Api"));
        PrivateIncludePaths.Add(Path.Combine(ThirdParty, "Runtime"));

        PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "GameplayTags" });
        if (Target.Configuration != UnrealTargetConfiguration.Shipping)
            PrivateDependencyModuleNames.Add("WebSockets");
    }
}
