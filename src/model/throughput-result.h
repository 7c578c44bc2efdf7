/* One throughput figure of one device. */
#pragma once

#include "model/outcome.h"

typedef struct {
    char *device; /* Its id */
    char *test;
    double value; /* NAN where the test was skipped or failed */
    char *unit;
    double spread;
    gboolean verified;
    double pageable;
    char *reason; /* Why there is no value */
    ClinicOutcome *outcome;
} ClinicThroughputResult;
CLINIC_DECLARE_RECORD(ClinicThroughputResult, clinic_throughput_result)
