/* Goes before each throughput kernel. WIDTH, the number of lanes in a vector, is a build option.
 *
 * Every timed kernel is `measure(out, in, rounds, salt)`. The salt differs in each launch and
 * shapes the output, so that what an earlier launch left behind cannot pass for a result. */

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)

#if WIDTH == 1
#define VECTOR(type) type
#else
#define VECTOR(type) JOIN(type, WIDTH)
#endif

typedef VECTOR(uint) Words;

#if WIDTH == 1
#define LANE_NUMBERS 0u
#define SUM_LANES(v) (v)
#elif WIDTH == 4
#define LANE_NUMBERS (uint4)(0, 1, 2, 3)
#define SUM_LANES(v) sum4(v)
#elif WIDTH == 16
#define LANE_NUMBERS (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define SUM_LANES(v) sum4((v).s0123 + (v).s4567 + (v).s89ab + (v).scdef)
#endif

uint sum4(uint4 v)
{
    return v.x + v.y + v.z + v.w;
}

#ifdef LANE_NUMBERS
/* Vector number `index` of the incompressible sequence that clinic_bench_word() also gives. */
Words random_words(uint index, uint seed)
{
    Words h = (index * WIDTH * 0x9E3779B1u + seed) + LANE_NUMBERS * 0x9E3779B1u;

    return (h ^ (h >> 15)) * 0x85EBCA77u;
}
#endif

/* One word for each work-group, so that writing results takes no bandwidth from reading. */
void store_group_sum(global uint *out, local uint *total, uint sum, uint salt)
{
    if (get_local_id(0) == 0)
        *total = salt;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(total, sum);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = *total;
}
