using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Jibarm.Tests
{
    /// <summary>test BUNDLE | replay BUNDLE SPACE ASPECT [LEVEL BLOCKERS]</summary>
    static class Program
    {
        static void Main(string[] args)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            if (args[0] == "replay")
                new Replay(args.Skip(1).ToArray()).Run();
            else
                RunTests(new CameraTests(args[1]));
        }

        /// <summary>Prints a line for each: its name, and "ok" or why it failed.</summary>
        static void RunTests(CameraTests tests)
        {
            const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
            foreach (MethodInfo test in typeof(CameraTests).GetMethods(Own))
            {
                try
                {
                    test.Invoke(tests, null);
                    Console.WriteLine($"{test.Name}\tok");
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"{test.Name}\t{failure.InnerException.ToString().Replace('\n', ' ')}");
                }
            }
        }
    }
}
