#version 330 core

in vec3 vertexPosition;
in vec3 vertexColor;

// Positions are relative to the eye from here on, which keeps floats precise far from the origin.
uniform mat4 placement;
uniform mat3 viewAxes; // Columns: right, up, forward.
uniform mat4 lens;

out vec3 position;
out float depth;
flat out vec3 color;

void main()
{
    position = (placement * vec4(vertexPosition, 1.0)).xyz;
    color = vertexColor;
    vec3 inView = position * viewAxes;
    depth = inView.z;
    gl_Position = lens * vec4(inView, 1.0);
}
