namespace Jibarm
{
    /// <summary>
    /// Changes the view in an update, ahead of the guard, for each of the game's modifiers whose strength is above 0.
    /// </summary>
    /// <returns>True skips the modifiers and shakes that come after.</returns>
    public delegate bool ViewModifier(string modifier, double strength, double dt, ref ModifiedView view);

    /// <summary>Gives the turn to make in place of the one that a look asks for, likewise.</summary>
    public delegate Angles LookModifier(string modifier, double strength, Angles turn);
}
