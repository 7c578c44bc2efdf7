#include "gui/results.h"

static gboolean same_sample(gconstpointer one, gconstpointer other)
{
    const ClinicSampleResult *a = one;
    const ClinicSampleResult *b = other;

    return g_strcmp0(a->device, b->device) == 0 && g_strcmp0(a->name, b->name) == 0;
}

static gboolean same_test(gconstpointer one, gconstpointer other)
{
    const ClinicThroughputResult *a = one;
    const ClinicThroughputResult *b = other;

    return g_strcmp0(a->device, b->device) == 0 && g_strcmp0(a->test, b->test) == 0;
}

static void replace(GPtrArray *list, gpointer result, GEqualFunc same)
{
    guint place = list->len;

    if (g_ptr_array_find_with_equal_func(list, result, same, &place))
        g_ptr_array_remove_index(list, place);
    g_ptr_array_insert(list, (int)place, result);
}

void clinic_results_merge_samples(ClinicSnapshot *snapshot, const GPtrArray *results)
{
    CLINIC_EACH(const ClinicSampleResult, result, results)
        if (clinic_devices_find(snapshot->devices, result->device))
            replace(snapshot->samples, clinic_sample_result_copy(result), same_sample);
}

void clinic_results_merge_throughput(ClinicSnapshot *snapshot, const GPtrArray *results)
{
    CLINIC_EACH(const ClinicThroughputResult, result, results)
        if (clinic_devices_find(snapshot->devices, result->device))
            replace(snapshot->throughput, clinic_throughput_result_copy(result), same_test);
}
