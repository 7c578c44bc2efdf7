/* Writes patterns to memory and reads them again. The host fills every block before it checks the
 * first, so the values have left the caches, and two addresses that share a cell are found out. */

/* With `spread` at 0 every word is `base`. With an odd `spread` no two words of a block are equal. */
uint pattern(uint index, uint base, uint spread)
{
    return base ^ (index * spread);
}

__kernel void fill(__global uint *block, uint count, uint base, uint spread)
{
    uint i = get_global_id(0);

    if (i < count)
        block[i] = pattern(i, base, spread);
}

/* faults[0] counts the wrong words. The first to be found leaves its index and value after it. */
__kernel void check(__global const uint *block, uint count, uint base, uint spread,
                    __global uint *faults)
{
    uint i = get_global_id(0);

    if (i >= count)
        return;

    uint word = block[i];

    if (word != pattern(i, base, spread) && atomic_inc(&faults[0]) == 0) {
        faults[1] = i;
        faults[2] = word;
    }
}
