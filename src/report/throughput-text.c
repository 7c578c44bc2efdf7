#include "report/throughput-text.h"

#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

const char *clinic_throughput_title(const ClinicThroughputResult *result)
{
    const ClinicThroughputTest *test = clinic_throughput_test_find(result->test);

    return test ? _(test->title) : result->test;
}

char *clinic_throughput_format(double value, const char *unit)
{
    int decimals = value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;

    return g_strdup_printf("%'.*f %s", decimals, value, g_str_equal(unit, "us") ? "µs" : unit);
}

char *clinic_throughput_figure(const ClinicThroughputResult *result)
{
    if (isfinite(result->value))
        return clinic_throughput_format(result->value, result->unit);
    return g_strdup(clinic_outcome_is_fault(result->outcome) ? _("Failed") : _("Skipped"));
}

char *clinic_throughput_remarks(const ClinicDiagnosis *diagnosis,
                                const ClinicThroughputResult *result)
{
    g_autoptr(GPtrArray) parts = clinic_texts_new();

    if (!isfinite(result->value))
        return result->reason ? g_strdup(result->reason) : clinic_outcome_describe(result->outcome);
    if (isfinite(result->spread))
        clinic_texts_add(parts, _("spread %.1f%%"), 100 * result->spread);
    return clinic_texts_join(parts, " · ");
}
