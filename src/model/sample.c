#include "model/sample.h"

#include <glib/gi18n.h>

const ClinicSample clinic_samples[] = {
#define SAMPLE(symbol, ...) {__VA_ARGS__},
#include "model/sample-table.h"
#undef SAMPLE
    {NULL},
};

const ClinicSample *clinic_sample_find(const char *name)
{
    for (const ClinicSample *sample = clinic_samples; name && sample->name; sample++)
        if (g_ascii_strcasecmp(sample->name, name) == 0)
            return sample;
    return NULL;
}

GPtrArray *clinic_samples_default(void)
{
    GPtrArray *samples = g_ptr_array_new();

    for (const ClinicSample *sample = clinic_samples; sample->name; sample++)
        if (!(sample->flags & CLINIC_SAMPLE_FILLS_MEMORY))
            g_ptr_array_add(samples, (gpointer)sample);
    return samples;
}
