#if ENABLE_INPUT_SYSTEM && JIBARM_INPUT_SYSTEM
using UnityEngine;
using UnityEngine.InputSystem;

namespace Jibarm
{
    /// <summary>Reads the Input System's present devices, and names their controls as the editor does.</summary>
    internal static class Devices
    {
        static readonly KeyTable<Key> Keys = new KeyTable<Key>("Digit")
        {
            { "Shift", Key.LeftShift, Key.RightShift },
            { "Ctrl", Key.LeftCtrl, Key.RightCtrl },
            { "Alt", Key.LeftAlt, Key.RightAlt },
            { "Enter", Key.Enter, Key.Enter },
        };

        public static void Read(PlayerControls to, out Vector2 motion, out float wheel, out Vector2 look,
                                out Vector2 move)
        {
            Keyboard keyboard = Keyboard.current;
            for (int i = 0; i < Keys.Count; ++i)
            {
                to.Set(Keys[i].Name,
                       keyboard != null && (keyboard[Keys[i].First].isPressed || keyboard[Keys[i].Second].isPressed));
            }

            Mouse mouse = Mouse.current;
            motion = mouse?.delta.ReadValue() ?? Vector2.zero;
            wheel = mouse?.scroll.ReadValue().y ?? 0;
            to.Set("MouseLeft", mouse?.leftButton.isPressed == true);
            to.Set("MouseRight", mouse?.rightButton.isPressed == true);
            to.Set("MouseMiddle", mouse?.middleButton.isPressed == true);

            // Unprocessed, since the designer's dead zones apply.
            Gamepad pad = Gamepad.current;
            look = pad?.rightStick.ReadUnprocessedValue() ?? Vector2.zero;
            move = pad?.leftStick.ReadUnprocessedValue() ?? Vector2.zero;
            to.Set("PadA", pad?.buttonSouth.isPressed == true);
            to.Set("PadB", pad?.buttonEast.isPressed == true);
            to.Set("PadX", pad?.buttonWest.isPressed == true);
            to.Set("PadY", pad?.buttonNorth.isPressed == true);
            to.Set("PadLB", pad?.leftShoulder.isPressed == true);
            to.Set("PadRB", pad?.rightShoulder.isPressed == true);
            to.Set("PadLT", pad?.leftTrigger.isPressed == true);
            to.Set("PadRT", pad?.rightTrigger.isPressed == true);
            to.Set("PadLS", pad?.leftStickButton.isPressed == true);
            to.Set("PadRS", pad?.rightStickButton.isPressed == true);
            to.Set("PadUp", pad?.dpad.up.isPressed == true);
            to.Set("PadDown", pad?.dpad.down.isPressed == true);
            to.Set("PadLeft", pad?.dpad.left.isPressed == true);
            to.Set("PadRight", pad?.dpad.right.isPressed == true);
            to.Set("PadStart", pad?.startButton.isPressed == true);
            to.Set("PadBack", pad?.selectButton.isPressed == true);
        }
    }
}
#endif
