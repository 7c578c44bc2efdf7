/* Counts, for each pixel c, the steps of z = z * z + c that keep z within 2 of the origin.
 * Neighbouring work-items loop a different number of times, which a GPU has to handle by masking.
 *
 * (left, top) is the first pixel's place in the complex plane, and `pitch` a pixel's width. */
__kernel void mandelbrot_float(__global uint *counts, uint width, uint height, uint limit,
                               float left, float top, float pitch)
{
    uint column = get_global_id(0), row = get_global_id(1), count = 0;

    if (column >= width || row >= height)
        return;

    float2 c = (float2)(left + column * pitch, top - row * pitch), z = c;

    for (; count < limit && z.x * z.x + z.y * z.y <= 4.0f; count++)
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
    counts[row * width + column] = count;
}

/* Doubles are optional. The host defines HAS_DOUBLE where the device lists cl_khr_fp64, and then
 * draws a detail so small that in single precision all of its pixels would be the same point. */
#ifdef HAS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void mandelbrot_double(__global uint *counts, uint width, uint height, uint limit,
                                double left, double top, double pitch)
{
    uint column = get_global_id(0), row = get_global_id(1), count = 0;

    if (column >= width || row >= height)
        return;

    double2 c = (double2)(left + column * pitch, top - row * pitch), z = c;

    for (; count < limit && z.x * z.x + z.y * z.y <= 4.0; count++)
        z = (double2)(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    counts[row * width + column] = count;
}
#endif
