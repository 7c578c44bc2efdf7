/* CHAINS independent recurrences in each work-item, STEPS steps of each in a round.
 *
 * Real numbers follow the chaotic map x * x + c, which stays within [-2, 2] and forgets no step.
 * Integers add a function of the next chain, which can be undone and so never settles.
 * `in` holds PERIOD sets of starting values, then a constant for each set. */

#if defined(FP64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SCALAR double
#elif defined(FP32)
#define SCALAR float
#elif defined(FP16) && !defined(PTX)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define SCALAR half
#endif

#ifdef SCALAR
typedef VECTOR(SCALAR) Value;
#elif defined(FP16)
typedef uint Value; /* Two halves: NVIDIA's compiler lacks the type, but not the instruction */
#else
typedef Words Value;
#endif

#define SIGNED(v) JOIN(as_, VECTOR(int))(v)
#define BYTE(v, n) (SIGNED((v) << (24 - 8 * (n))) >> 24)

Value advance(Value x, Value next, Value c)
{
#if defined(FP16) && defined(PTX)
    __asm__("fma.rn.f16x2 %0, %0, %0, %1;" : "+r"(x) : "r"(c));
    return x;
#elif defined(SCALAR) && defined(MAD)
    return mad(x, x, c);
#elif defined(SCALAR)
    return fma(x, x, c);
#elif defined(INT32)
    return next * next + x;
#elif defined(PTX)
    __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(x) : "r"(next), "r"(c));
    return x;
#elif defined(DOT_EXTENSION)
    return x + as_uint(dot_4x8packed_ss_int(next, c));
#else
    return x + JOIN(as_, VECTOR(uint))(BYTE(next, 0) * BYTE(c, 0) + BYTE(next, 1) * BYTE(c, 1) +
                                       BYTE(next, 2) * BYTE(c, 2) + BYTE(next, 3) * BYTE(c, 3));
#endif
}

kernel void measure(global Value *out, global const Value *in, uint rounds, uint salt)
{
    const uint item = get_global_id(0), set = (item + salt % PERIOD) % PERIOD;
    const Value c = in[PERIOD * CHAINS + set];
    Value x[CHAINS];

#pragma unroll
    for (int k = 0; k < CHAINS; k++)
        x[k] = in[set * CHAINS + k];
#pragma unroll 1
    for (uint round = 0; round < rounds; round++) {
#pragma unroll
        for (int n = 0; n < STEPS; n++) {
#pragma unroll
            for (int k = 0; k < CHAINS; k++)
                x[k] = advance(x[k], x[(k + 1) % CHAINS], c);
        }
    }
#pragma unroll
    for (int k = 0; k < CHAINS; k++)
        out[item * CHAINS + k] = x[k];
}
