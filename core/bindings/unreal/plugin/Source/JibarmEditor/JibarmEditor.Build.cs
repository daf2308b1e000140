using UnrealBuildTool;

public class JibarmEditor : ModuleRules
{
    public JibarmEditor(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        PrivateDependencyModuleNames.AddRange(
            new[] { "AssetDefinition", "Core", "CoreUObject", "Engine", "Jibarm", "UnrealEd" });
    }
}
