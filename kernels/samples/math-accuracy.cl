/* Applies one of the built-in functions to many arguments. The OpenCL specification says how far
 * each may be from the true value, in units in the last place (ulp) of a float.
 *
 * The cases are in the order of the host's table, which also holds those bounds. */
float apply(uint function, float x, float y)
{
    switch (function) {
    case 0: return x / y;
    case 1: return sqrt(x);
    case 2: return rsqrt(x);
    case 3: return cbrt(x);
    case 4: return hypot(x, y);
    case 5: return exp(x);
    case 6: return exp2(x);
    case 7: return expm1(x);
    case 8: return log(x);
    case 9: return log2(x);
    case 10: return log10(x);
    case 11: return log1p(x);
    case 12: return pow(x, y);
    case 13: return sin(x);
    case 14: return cos(x);
    case 15: return tan(x);
    case 16: return asin(x);
    case 17: return acos(x);
    case 18: return atan(x);
    case 19: return atan2(x, y);
    case 20: return sinh(x);
    case 21: return cosh(x);
    case 22: return tanh(x);
    default: return erf(x);
    }
}

/* The arguments lie in one run of `each` for every function. */
__kernel void evaluate(__global const float2 *arguments, __global float *results, uint each,
                       uint count)
{
    uint i = get_global_id(0);

    if (i < count)
        results[i] = apply(i / each, arguments[i].x, arguments[i].y);
}
