/* Draws shiny spheres on a chequered floor, with shadows and reflections. It uses what larger
 * programs use: structures, __constant memory, vectors, functions and geometric built-ins. */
#define BOUNCES 3
#define FAR 1000.0f
#define LIFT 0.002f /* A new ray starts this far from the surface, so as not to hit it again */

typedef struct {
    float4 shape;   /* The centre, then the radius */
    float4 surface; /* The colour, then how much it mirrors */
} Sphere;

/* The distance to the nearest sphere on the ray, whose index goes to `which`, or FAR. */
float nearest_sphere(__constant Sphere *spheres, int count, float3 from, float3 way, int *which)
{
    float nearest = FAR;

    for (int i = 0; i < count; i++) {
        float3 offset = spheres[i].shape.xyz - from;
        float along = dot(offset, way), radius = spheres[i].shape.w;
        float3 aside = offset - along * way;
        float inside = radius * radius - dot(aside, aside);
        float reach = inside > 0.0f ? along - sqrt(inside) : FAR;

        if (reach > 0.0f && reach < nearest) {
            nearest = reach;
            *which = i;
        }
    }
    return nearest;
}

/* The pattern fades with distance, before its squares become smaller than a pixel. */
float4 floor_surface(float3 at)
{
    int odd = ((int)floor(at.x + 0.37f) + (int)floor(at.z + 0.21f)) & 1;
    float grey = 0.6f + (odd ? 0.3f : -0.3f) * exp(-0.01f * dot(at, at));

    return (float4)(grey, grey, grey, 0.15f);
}

float3 trace(__constant Sphere *spheres, int count, float3 from, float3 way)
{
    const float3 sun = (float3)(-0.48f, 0.8f, -0.36f);
    float3 colour = (float3)(0.0f);
    float weight = 1.0f;

    /* OpenCL C has no recursion, so reflections are a loop. */
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        int which = -1, shading = -1;
        float reach = nearest_sphere(spheres, count, from, way, &which);

        if (way.y < 0.0f && -from.y / way.y < reach) {
            reach = -from.y / way.y;
            which = -1;
        }
        if (reach >= FAR)
            return colour + weight * ((float3)(0.85f, 0.9f, 0.97f) -
                                      way.y * (float3)(0.8f, 0.55f, 0.15f));

        float3 at = from + reach * way, normal = (float3)(0.0f, 1.0f, 0.0f);
        float4 surface = floor_surface(at);

        if (which >= 0) {
            normal = normalize(at - spheres[which].shape.xyz);
            surface = spheres[which].surface;
        }
        from = at + LIFT * normal;
        nearest_sphere(spheres, count, from, sun, &shading);

        float light = 0.3f + (shading < 0 ? 0.7f * fmax(dot(normal, sun), 0.0f) : 0.0f);

        colour += weight * (1.0f - surface.w) * light * surface.xyz;
        weight *= surface.w;
        way -= 2.0f * dot(way, normal) * normal;
    }
    return colour;
}

__kernel void render(__global uchar4 *pixels, uint width, uint height, __constant Sphere *spheres,
                     int count)
{
    uint x = get_global_id(0), y = get_global_id(1);

    if (x >= width || y >= height)
        return;

    float3 way = normalize((float3)(x - 0.5f * width, 0.3125f * height - y, 1.25f * height));
    float3 colour = trace(spheres, count, (float3)(0.0f, 1.75f, -5.0f), way);

    pixels[y * width + x] = convert_uchar4_sat_rte(255.0f * (float4)(colour, 1.0f));
}
