/* Adds two vectors, one element for each work-item.
 *
 * Before OpenCL 2.0 the number of work-items must be a multiple of the work-group size. The host
 * rounds it up, so every kernel here first checks that its work-item has something to do. */
__kernel void vector_add(__global const float *a, __global const float *b, __global float *sum,
                         uint count)
{
    size_t i = get_global_id(0);

    if (i < count)
        sum[i] = a[i] + b[i];
}
