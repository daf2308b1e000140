using System;

namespace Jibarm.Tests
{
    static class Expect
    {
        public static void That(bool condition, string what)
        {
            if (!condition)
                throw new InvalidOperationException($"expected that {what}");
        }

        public static void Equal<T>(T actual, T expected) => That(Equals(actual, expected), $"{actual} is {expected}");

        public static void Near(double actual, double expected) =>
            That(Math.Abs(actual - expected) < 1e-6, $"{actual} is near {expected}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }

        public static void Refused(JibarmStatus status, Action action, string words = "")
        {
            JibarmException exception = Throws<JibarmException>(action);
            Equal(exception.Status, status);
            That(exception.Message.Contains(words), $"\"{exception.Message}\" has \"{words}\"");
        }
    }
}
