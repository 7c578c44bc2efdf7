/* Does next to nothing, but leaves proof of every launch. */
kernel void measure(global uint *out, global const uint *in, uint rounds, uint salt)
{
    out[0] += salt;
}
