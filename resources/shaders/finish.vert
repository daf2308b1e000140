#version 330 core

in vec3 vertexPosition;

uniform mat3 viewAxes;
uniform vec2 halfExtent; // Of the picture: at a depth of 1 in perspective, and in centimeters otherwise.
uniform float perspective;

// The point of this pixel at a depth d, relative to the eye, is rayStart + d * ray.
out vec3 rayStart;
out vec3 ray;

void main()
{
    vec3 across = viewAxes * vec3(vertexPosition.xy * halfExtent, 0.0);
    rayStart = across * (1.0 - perspective);
    ray = viewAxes[2] + across * perspective;
    gl_Position = vec4(vertexPosition.xy, 0.0, 1.0);
}
