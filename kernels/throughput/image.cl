/* Each work-group takes one tile of TILE_WIDTH by TILE_HEIGHT pixels; a row of the image holds
 * TILES_ACROSS of them. Tile after tile, the pixels hold the same sequence as a filled buffer. */

#define TILE_PIXELS (TILE_WIDTH * TILE_HEIGHT)

int2 place(uint pixel)
{
    const uint tile = get_group_id(0);

    return (int2)(tile % TILES_ACROSS * TILE_WIDTH + pixel % TILE_WIDTH,
                  tile / TILES_ACROSS * TILE_HEIGHT + pixel / TILE_WIDTH);
}

kernel void fill(write_only image2d_t out, global const uint *in, uint rounds, uint salt)
{
    for (uint pixel = get_local_id(0); pixel < TILE_PIXELS; pixel += get_local_size(0))
        write_imageui(out, place(pixel), random_words(get_group_id(0) * TILE_PIXELS + pixel, salt));
}

kernel void measure(global uint *out, read_only image2d_t in, uint rounds, uint salt)
{
    const sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    local uint total;
    uint4 sum = 0;

    for (uint round = 0, pixel = get_local_id(0); round < rounds; round++) {
#pragma unroll
        for (uint k = 0; k < CHAINS; k++, pixel += get_local_size(0))
            sum += read_imageui(in, exact, place(pixel));
    }
    store_group_sum(out, &total, sum4(sum), salt);
}
