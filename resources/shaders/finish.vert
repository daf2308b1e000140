uniform mat3 viewAxes;
uniform vec2 halfExtent; // Of the picture: at a depth of 1 in perspective, and in centimeters otherwise.
uniform vec2 offset;     // From the axis to the middle of the picture, in halves of it.
uniform float perspective;

// The point of this pixel at a depth d, relative to the eye, is rayStart + d * ray.
out vec3 rayStart;
out vec3 ray;

void main()
{
    // One triangle covers the picture. It is upside down, since images begin at the top.
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vec3 across = viewAxes * vec3((corner + offset) * halfExtent, 0.0);
    rayStart = across * (1.0 - perspective);
    ray = viewAxes[2] + across * perspective;
    gl_Position = vec4(corner.x, -corner.y, 0.0, 1.0);
}
