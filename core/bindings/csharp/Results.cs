namespace Jibarm
{
    public readonly struct CameraEvent
    {
        internal CameraEvent(CameraEventType type, string name)
        {
            Type = type;
            Name = name;
        }

        public CameraEventType Type { get; }
        public string Name { get; }

        public override string ToString() => $"{Type} {Name}";
    }

    public readonly struct ModeOverride
    {
        internal ModeOverride(string owner, string mode, bool fromAction)
        {
            Owner = owner;
            Mode = mode;
            FromAction = fromAction;
        }

        public string Owner { get; }
        public string Mode { get; }
        /// <summary>The owner is one of the project's actions.</summary>
        public bool FromAction { get; }

        public override string ToString() => $"{Owner} {Mode}";
    }

    public readonly struct ModeShare
    {
        internal ModeShare(string mode, double share)
        {
            Mode = mode;
            Share = share;
        }

        public string Mode { get; }
        public double Share { get; }

        public override string ToString() => System.FormattableString.Invariant($"{Mode} {Share}");
    }

    public readonly struct Occluder
    {
        internal Occluder(ulong objectId, double opacity)
        {
            ObjectId = objectId;
            Opacity = opacity;
        }

        /// <summary>As the game's collision reported it.</summary>
        public ulong ObjectId { get; }
        /// <summary>Eases to 0 while it hides the subject, and back to 1, where it leaves the list.</summary>
        public double Opacity { get; }

        public override string ToString() => System.FormattableString.Invariant($"{ObjectId} {Opacity}");
    }
}
