// Stands in for Unreal's build tool: runs the modules' rules, and prints their include paths as a compiler's flags.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnrealBuildTool
{
    public enum CppStandardVersion { Default, Cpp20 }
    public enum FPSemanticsMode { Default, Precise }
    public enum UnrealTargetConfiguration { Development, Shipping }
    public class ReadOnlyTargetRules { public UnrealTargetConfiguration Configuration; }

    public class ModuleRules
    {
        public enum PCHUsageMode { Default, NoPCHs, UseExplicitOrSharedPCHs }

        public PCHUsageMode PCHUsage;
        public bool bUseUnity = true;
        public CppStandardVersion CppStandard;
        public FPSemanticsMode FPSemantics { get; set; }
        public readonly List<string> PublicIncludePaths = new List<string>(), PrivateIncludePaths = new List<string>(),
            PublicDependencyModuleNames = new List<string>(), PrivateDependencyModuleNames = new List<string>();

        public ModuleRules(ReadOnlyTargetRules Target) { }
        public static string PluginDirectory { get; private set; }

        static void Main(string[] arguments)
        {
            PluginDirectory = arguments[0];
            var rules = new Jibarm(new ReadOnlyTargetRules());
            var shipped = new Jibarm(new ReadOnlyTargetRules { Configuration = UnrealTargetConfiguration.Shipping });
            if (!rules.PrivateDependencyModuleNames.Except(shipped.PrivateDependencyModuleNames).Contains("WebSockets"))
                throw new InvalidOperationException("every build but Shipping needs WebSockets");
            foreach (string path in rules.PublicIncludePaths.Concat(rules.PrivateIncludePaths))
                Console.WriteLine("-I" + path);
            Console.WriteLine(rules.CppStandard == CppStandardVersion.Cpp20 ? "-std=c++20" : "-std=c++17");
            Console.WriteLine(rules.FPSemantics == FPSemanticsMode.Precise ? "-ffp-contract=off" : "-ffast-math");
            if (rules.bUseUnity || rules.PCHUsage != PCHUsageMode.NoPCHs)
                Console.WriteLine("-includeCoreMinimal.h");
        }
    }
}
