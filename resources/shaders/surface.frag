#version 330 core

// Runs for hidden surfaces too, so it only lights. Everything costly is in finish.frag, once a pixel.

in vec3 position;
in float depth;
flat in vec3 color;

uniform mat3 viewAxes;
uniform float farDistance;
uniform float isLevel;

out vec4 result;

// There are no shadows, so a closed room is as bright as a yard. Each direction gets its own tone instead.
vec3 lightOn(vec3 normal)
{
    vec3 wall = vec3(0.76, 0.765, 0.78) - normal.x * vec3(0.085, 0.07, 0.045) - normal.y * vec3(0.165, 0.14, 0.10);
    vec3 flatTone = normal.z > 0.0 ? vec3(1.04, 1.03, 1.0) : vec3(0.60, 0.59, 0.60);
    return mix(wall, flatTone, abs(normal.z));
}

// In fifths: 0 is a prop, 1 and 2 are walls facing along X and Y, 3 is a ceiling and 4 a floor.
float kindOf(vec3 normal)
{
    vec3 size = abs(normal);
    // The margins keep surfaces at exactly 45 degrees from flickering between two kinds.
    float wall = size.x * 1.05 > size.y ? 1.0 : 2.0;
    float kind = size.z * 1.05 > max(size.x, size.y) ? (normal.z > 0.0 ? 4.0 : 3.0) : wall;
    return isLevel * kind / 5.0;
}

void main()
{
    // Taken from the picture, the normal faces the eye whichever way the triangle is wound.
    vec3 normal = normalize(cross(dFdy(position), dFdx(position)));
    float headlight = mix(0.22, 0.05, isLevel) * abs(dot(normal, viewAxes[2]));
    result = vec4(color * (lightOn(normal) + headlight), kindOf(normal));

    // Linear depth in a float buffer is as precise with a near distance of 1 as with any other. Exporters often
    // put two faces back to back, and the one that faces the eye should win. Being left-handed, that is OpenGL's back.
    gl_FragDepth = depth / farDistance * (gl_FrontFacing ? 1.0001 : 1.0);
}
