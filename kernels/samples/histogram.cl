/* Counts how often each byte value occurs. Each work-group counts in local memory, where atomic
 * operations are cheap, and then adds its counts to the global ones. */
#define BINS 256

__kernel void histogram(__global const uchar *bytes, __global uint *bins, uint count)
{
    __local uint group_bins[BINS];
    uint me = get_local_id(0), group_size = get_local_size(0);

    for (uint bin = me; bin < BINS; bin += group_size)
        group_bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Work-items meet in the same bin, and a plain ++ would lose counts. */
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
        atomic_inc(&group_bins[bytes[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = me; bin < BINS; bin += group_size)
        atomic_add(&bins[bin], group_bins[bin]);
}
