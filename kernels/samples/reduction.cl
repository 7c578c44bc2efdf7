/* Sums a vector. Each work-group folds its share in local memory, half upon half, and writes one
 * partial sum. The work-group size must be a power of two. */
__kernel void reduce(__global const uint *values, __global uint *sums, __local uint *share,
                     uint count)
{
    size_t i = get_global_id(0);
    uint me = get_local_id(0);

    /* A work-item past the end may not return early: all must reach every barrier. */
    share[me] = i < count ? values[i] : 0;

    for (uint active = get_local_size(0) / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < active)
            share[me] += share[me + active];
    }
    if (me == 0)
        sums[get_group_id(0)] = share[0];
}
