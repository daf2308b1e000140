#version 330 core

in vec3 vertexPosition;
// These two describe the triangles that end at this vertex.
in vec3 faceColor;
in vec3 faceNormal;

// Positions are relative to the eye from here on, which keeps floats precise far from the origin.
uniform mat4 placement;
uniform mat3 viewAxes; // Columns: right, up, forward.
uniform mat4 lens;
uniform float perspective;
uniform float farDistance;
uniform float isLevel;

out float depth;
flat out vec4 surface;

// There are no shadows, so a closed room is as bright as a yard. Each direction gets its own tone instead.
vec3 lightOn(vec3 normal)
{
    vec3 upright = vec3(0.81, 0.82, 0.85);
    vec3 lying = normal.z > 0.0 ? vec3(1.06, 1.035, 0.975) : vec3(0.69, 0.65, 0.62);
    vec3 sunlight = -normal.x * vec3(0.07, 0.06, 0.04) - normal.y * vec3(0.15, 0.12, 0.075);
    return mix(upright, lying, normal.z * normal.z) + sunlight;
}

// In fifths: 0 is a prop, 1 and 2 are walls facing along X and Y, 3 is a ceiling and 4 a floor.
float kindOf(vec3 normal)
{
    vec3 size = abs(normal);
    // The margins keep the triangles of a surface at exactly 45 degrees all of one kind.
    float wall = size.x * 1.05 > size.y ? 1.0 : 2.0;
    float kind = size.z * 1.05 > max(size.x, size.y) ? (normal.z > 0.0 ? 4.0 : 3.0) : wall;
    return isLevel * kind / 5.0;
}

void main()
{
    vec3 position = (placement * vec4(vertexPosition, 1.0)).xyz;
    vec3 inView = position * viewAxes;
    gl_Position = lens * vec4(inView, 1.0);
    // Linear depth in a float buffer is as precise with a near distance of 1 as with any other.
    depth = inView.z / farDistance;

    mat3 axes = mat3(placement);
    mat3 forNormals = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 normal = normalize(forNormals * faceNormal);
    normal = faceforward(normal, mix(viewAxes[2], position, perspective), normal);
    float headlight = mix(0.17, 0.04, isLevel) * abs(dot(normal, viewAxes[2]));
    surface = vec4(faceColor * (lightOn(normal) + headlight), kindOf(normal));
}
