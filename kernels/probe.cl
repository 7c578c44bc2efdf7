/* The test behind every verdict. It needs nothing past OpenCL 1.0, and each output depends on its
 * random input and its place, so a kernel that did not run cannot pass. */
__kernel void probe(__global uint *values)
{
    uint index = (uint)get_global_id(0);
    uint value = values[index];

    for (int round = 0; round < 4; round++)
        value = (value ^ (value >> 15)) * 2246822519u + index;
    values[index] = value;
}
