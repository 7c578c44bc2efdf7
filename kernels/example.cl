/* Open a .cl file, paste your own kernel here, or change this one. Then press Build. */
__kernel void scale(__global const float *input, __global float *output, float factor, uint count)
{
    size_t i = get_global_id(0);

    if (i < count)
        output[i] = factor * input[i];
}
