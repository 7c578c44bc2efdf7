/* What one sample kernel did on one device. */
#pragma once

#include "model/outcome.h"

typedef enum {
    CLINIC_SAMPLE_SKIPPED,
    CLINIC_SAMPLE_PASSED,
    CLINIC_SAMPLE_FAILED,
} ClinicSampleStatus;

typedef struct {
    char *device; /* Its id */
    char *name;
    ClinicSampleStatus status;
    char *reason; /* Why it was skipped or failed */
    double kernel_seconds;
    ClinicOutcome *outcome;
} ClinicSampleResult;
CLINIC_DECLARE_RECORD(ClinicSampleResult, clinic_sample_result)
