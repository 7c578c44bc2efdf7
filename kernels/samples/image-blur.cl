/* Blurs an image with a 5 by 5 bell curve.
 *
 * An image differs from a buffer in that the device converts its pixels, here between bytes and
 * floats from 0 to 1, and that a sampler decides what lies beyond its edges. */
__constant sampler_t repeat_edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/* A __constant variable at program scope must be given its value here. */
__constant float weights[5] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};

__kernel void blur(__read_only image2d_t sharp, __write_only image2d_t blurred)
{
    int2 here = (int2)((int)get_global_id(0), (int)get_global_id(1));
    float4 sum = (float4)(0.0f);

    if (here.x >= get_image_width(blurred) || here.y >= get_image_height(blurred))
        return;
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++)
            sum += weights[x] * weights[y] *
                   read_imagef(sharp, repeat_edge, here + (int2)(x - 2, y - 2));
    write_imagef(blurred, here, sum);
}
