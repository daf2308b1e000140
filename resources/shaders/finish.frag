#version 330 core

// Adds the grid, edges, shadow, haze and sky to the lit surfaces.

in vec3 rayStart;
in vec3 ray;

uniform sampler2D surfaces;
uniform sampler2D depths;
uniform float farDistance;
uniform float perspective;
uniform float lineWidth; // Pixels.
uniform float lineSpan;  // The same width in the units of halfExtent.
uniform vec3 eyeInGrid;  // The eye's position, modulo the coarse grid.
uniform vec4 shadow;     // The feet relative to the eye, and a radius that is 0 for no shadow.

out vec4 result;

const vec3 horizon = vec3(0.80, 0.86, 0.92);
const vec3 zenith = vec3(0.33, 0.53, 0.82);
const vec3 nadir = vec3(0.42, 0.47, 0.54);

vec3 skyAlong(float rise)
{
    float away = 1.0 - abs(rise);
    return mix(rise > 0.0 ? zenith : nadir, horizon, away * away * away);
}

// Lines fade out before they get close enough together to shimmer.
float gridLines(vec2 cells, vec2 cellsPerLine)
{
    vec2 toLine = abs(fract(cells + 0.5) - 0.5);
    vec2 lines = clamp(1.1 - toLine / cellsPerLine, 0.0, 1.0) * clamp(1.25 - 5.0 * cellsPerLine, 0.0, 1.0);
    return max(lines.x, lines.y);
}

float gridAt(vec3 position, int kind)
{
    vec3 meters = (position + eyeInGrid) * 0.01;
    vec3 blur = fwidth(meters) * lineWidth + 1e-6;
    vec2 onSurface = vec2(kind == 1 ? meters.y : meters.x, kind < 3 ? meters.z : meters.y);
    vec2 width = vec2(kind == 1 ? blur.y : blur.x, kind < 3 ? blur.z : blur.y);
    return 0.13 * gridLines(onSurface, width) + 0.10 * gridLines(onSurface * 0.1, width * 0.1);
}

float depthAt(int x, int y)
{
    return texelFetch(depths, ivec2(x, y), 0).r;
}

// Positive in a corner or just behind an outline, negative on a ridge and zero on a plane.
float bendAt(ivec2 pixel, float here)
{
    int reach = int(lineWidth);
    ivec2 last = textureSize(depths, 0) - 1;
    ivec2 low = max(pixel - reach, 0);
    ivec2 high = min(pixel + reach, last);
    vec4 around = vec4(depthAt(low.x, pixel.y), depthAt(pixel.x, low.y),
                       depthAt(high.x, pixel.y), depthAt(pixel.x, high.y));
    // Each form changes evenly across the picture of a plane.
    vec4 slopes = (here - around) * (perspective > 0.5 ? 1.0 / around : vec4(farDistance)) / lineSpan;
    vec2 bend = (slopes.xy + slopes.zw) / (1.0 + min(abs(slopes.xy), abs(slopes.zw)));
    bend *= vec2(equal(high - low, ivec2(2 * reach)));
    return abs(bend.x) > abs(bend.y) ? bend.x : bend.y;
}

float shadeOfEdge(float bend)
{
    float corner = clamp(bend - 0.12, 0.0, 1.0);
    float ridge = clamp(-bend - 0.12, 0.0, 1.0) * clamp(2.0 + 0.25 * bend, 0.0, 1.0);
    return 1.0 - 0.26 * corner + 0.13 * ridge;
}

float shadowAt(vec3 position)
{
    vec3 offset = position - shadow.xyz;
    float radius = shadow.w * (1.0 - 0.002 * min(offset.z, 0.0)) + 1e-6;
    float blob = clamp(1.0 - dot(offset.xy, offset.xy) / (radius * radius), 0.0, 1.0);
    return 0.42 * blob * blob * clamp(min(1.0 + offset.z / 260.0, 2.0 - offset.z / 20.0), 0.0, 1.0);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 surface = texelFetch(surfaces, pixel, 0);
    float stored = depthAt(pixel.x, pixel.y);
    int kind = int(surface.a * 5.0 + 0.5);
    float depth = stored * farDistance;
    vec3 position = rayStart + ray * depth;
    float rayLength = length(ray);

    float levelShade = (1.0 - gridAt(position, kind)) * shadeOfEdge(bendAt(pixel, stored));
    vec3 color = surface.rgb * (kind == 0 ? 1.0 : levelShade) * (kind == 4 ? 1.0 - shadowAt(position) : 1.0);

    float range = depth * rayLength * perspective;
    color = mix(color, horizon, 0.75 * range / (range + 22000.0));
    result = vec4(stored < 1.0 ? color : skyAlong(ray.z / rayLength), 1.0);
}
