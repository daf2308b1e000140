using System;
using System.Collections.Generic;

namespace Jibarm
{
    /// <summary>The editor's names for keys. It starts with those that both input systems spell alike.</summary>
    internal sealed class KeyTable<TKey> : List<KeyTable<TKey>.Row> where TKey : struct
    {
        public KeyTable(string digitPrefix)
        {
            for (char letter = 'A'; letter <= 'Z'; ++letter)
                Add(letter.ToString(), letter.ToString());
            for (char digit = '0'; digit <= '9'; ++digit)
                Add(digit.ToString(), digitPrefix + digit);
            for (int number = 1; number <= 12; ++number)
                Add("F" + number, "F" + number);
            foreach (string way in new[] { "Up", "Down", "Left", "Right" })
                Add(way, way + "Arrow");
            foreach (string name in new[] { "Space", "Tab", "Backspace", "Home", "End" })
                Add(name, name);
            Add("Esc", "Escape");
        }

        public void Add(string name, TKey first, TKey second) =>
            Add(new Row { Name = name, First = first, Second = second });

        void Add(string name, string member)
        {
            TKey key = Enum.Parse<TKey>(member);
            Add(name, key, key);
        }

        public struct Row
        {
            public string Name;
            public TKey First, Second;
        }
    }
}
