/* libFuzzer's entry points. The build defines CLINIC_FUZZ_TARGET as a function of targets.h. */
#include "reshape.h"
#include "targets.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    CLINIC_FUZZ_TARGET((const char *)data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);

    if (g_rand_boolean(random) || !clinic_fuzz_reshape(text, random) || text->len > room)
        return LLVMFuzzerMutate(data, size, room);
    memcpy(data, text->str, text->len);
    return text->len;
}
