// Blurs what is out of focus, as a thin lens does.

uniform sampler2D picture;
uniform sampler2D depths;
uniform vec2 size;
uniform vec2 depthRange; // The near and far distances.
uniform vec3 lens;       // The depth that is sharp, the blur's radius at the horizon in pixels, and the largest radius.

out vec4 result;

// Negative in front of what is sharp. The picture's first row is the top one, and the depths' is the bottom one.
float blurAt(ivec2 pixel)
{
    float stored = texelFetch(depths, ivec2(pixel.x, int(size.y) - 1 - pixel.y), 0).r;
    float nearness = (depthRange.x + stored * (depthRange.y - depthRange.x)) / (depthRange.x * depthRange.y);
    return clamp(lens.y * (1.0 - lens.x * nearness), -lens.z, lens.z);
}

void main()
{
#ifdef SMOOTH
    const int taps = 28;
#else
    const int taps = 6;
#endif
    const float goldenAngle = 2.39996;
    ivec2 here = ivec2(gl_FragCoord.xy);
    float own = blurAt(here);
    vec4 sum = vec4(texelFetch(picture, here, 0).rgb, 1.0);
    float turn = float((here.x & 1) + 2 * (here.y & 1)) * goldenAngle / 4.0;
    vec2 way = vec2(cos(turn), sin(turn));
    const mat2 step = mat2(cos(goldenAngle), sin(goldenAngle), -sin(goldenAngle), cos(goldenAngle));
    for (int i = 0; i < taps; ++i, way = step * way) {
        float reach = abs(own) * sqrt((float(i) + 0.5) / float(taps));
        ivec2 there = clamp(ivec2(gl_FragCoord.xy + way * reach), ivec2(0), ivec2(size) - 1);
        // Or a sharp face would glow into the blur behind it.
        float weight = clamp(abs(blurAt(there)) - reach + 1.0, 0.0, 1.0);
        sum += vec4(texelFetch(picture, there, 0).rgb, 1.0) * weight;
    }
    result = vec4(sum.rgb / sum.a, 1.0);
}
