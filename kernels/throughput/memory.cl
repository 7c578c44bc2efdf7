/* Each work-group takes one stretch of the buffer, in CHAINS parts that it walks side by side.
 * Neighbouring work-items touch neighbouring vectors. */

#define PART (rounds * (uint)get_local_size(0))
#define FIRST ((uint)get_group_id(0) * CHAINS * PART + (uint)get_local_id(0))

kernel void fill(global Words *out, global const Words *in, uint rounds, uint salt)
{
    for (uint round = 0, at = FIRST; round < rounds; round++, at += get_local_size(0)) {
#pragma unroll
        for (uint k = 0; k < CHAINS; k++)
            out[at + k * PART] = random_words(at + k * PART, salt);
    }
}

#ifdef READ
kernel void measure(global uint *out, global const Words *restrict in, uint rounds, uint salt)
{
    local uint total;
    Words sum = 0;

    for (uint round = 0, at = FIRST; round < rounds; round++, at += get_local_size(0)) {
#pragma unroll
        for (uint k = 0; k < CHAINS; k++)
            sum += in[at + k * PART];
    }
    store_group_sum(out, &total, SUM_LANES(sum), salt);
}
#endif

#ifdef COPY
kernel void measure(global Words *restrict out, global const Words *restrict in, uint rounds,
                    uint salt)
{
    for (uint round = 0, at = FIRST; round < rounds; round++, at += get_local_size(0)) {
        Words held[CHAINS];

#pragma unroll
        for (uint k = 0; k < CHAINS; k++)
            held[k] = in[at + k * PART];
#pragma unroll
        for (uint k = 0; k < CHAINS; k++)
            out[at + k * PART] = held[k] ^ salt;
    }
}
#endif
