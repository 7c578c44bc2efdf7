/* Sums a window of CHAINS vectors that moves through a table in local memory. Its stride comes
 * from `in`, so that the compiler cannot keep what one round has read for the next. */

#define HALF_TABLE (TABLE_WORDS / WIDTH / 2)

kernel void measure(global uint *out, global const uint *in, uint rounds, uint salt)
{
    local Words table[2 * HALF_TABLE];
    const uint stride = in[0];
    Words sum = 0;

    for (uint i = get_local_id(0); i < 2 * HALF_TABLE; i += get_local_size(0))
        table[i] = random_words(i, salt);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint round = 0, at = get_local_id(0); round < rounds; round++, at += stride) {
        local const Words *window = table + at % HALF_TABLE;

#pragma unroll
        for (uint k = 0; k < CHAINS; k++)
            sum += window[k * (HALF_TABLE / CHAINS)];
    }
    out[get_global_id(0)] = SUM_LANES(sum);
}
