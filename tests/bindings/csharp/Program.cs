using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Jibarm.Tests
{
    /// <summary>test BUNDLE | layout TYPE... | replay BUNDLE SPACE ASPECT [LEVEL BLOCKERS]</summary>
    static class Program
    {
        static void Main(string[] args)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            if (args[0] == "replay")
                new Replay(args.Skip(1).ToArray()).Run();
            else if (args[0] == "layout")
                Array.ForEach(args.Skip(1).ToArray(), PrintLayout);
            else
                RunTests(new CameraTests(args[1]));
        }

        /// <summary>Its size, and its fields' offsets. An array is several fields, of which the first counts.</summary>
        static void PrintLayout(string name)
        {
            Type type = Type.GetType($"Jibarm.{name}", true);
            var offsets = type.GetFields(BindingFlags.NonPublic | BindingFlags.Instance)
                .Where(field => !Regex.IsMatch(field.Name, "[1-9]$"))
                .Select(field => Marshal.OffsetOf(type, field.Name));
            Console.WriteLine($"{name} {Marshal.SizeOf(type)} {string.Join(" ", offsets)}");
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
