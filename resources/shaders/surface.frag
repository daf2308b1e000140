#version 330 core

// Runs for hidden surfaces too, so it does next to nothing. What is costly waits for finish.frag, once a pixel.

in float depth;
flat in vec4 surface;

out vec4 result;

void main()
{
    result = surface;
    // Exporters often put two faces back to back, and the one that faces the eye should win.
    // Our axes are left-handed, so that is the one that OpenGL calls the back.
    gl_FragDepth = depth * (gl_FrontFacing ? 1.0001 : 1.0);
}
