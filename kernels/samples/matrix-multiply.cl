/* C = A x B, for matrices stored row by row. A is `rows` by `inner`, B is `inner` by `columns`.
 *
 * A square work-group computes one tile of C. It walks along A and down B a tile at a time, and
 * keeps both tiles in local memory, so that each value is fetched once for the whole group. */
__kernel void multiply(__global const float *a, __global const float *b, __global float *c,
                       __local float *a_tile, __local float *b_tile, uint rows, uint inner,
                       uint columns)
{
    uint side = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
    uint column = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;

    for (uint start = 0; start < inner; start += side) {
        /* A tile that overhangs the matrix is padded with zeros. */
        a_tile[y * side + x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0.0f;
        b_tile[y * side + x] =
            column < columns && start + y < inner ? b[(start + y) * columns + column] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint k = 0; k < side; k++)
            sum += a_tile[y * side + k] * b_tile[k * side + x];
        /* Nobody may load the next tile while another still reads this one. */
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < rows && column < columns)
        c[row * columns + column] = sum;
}
