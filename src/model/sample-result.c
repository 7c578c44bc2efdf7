#include "model/sample-result.h"

static const char *const sample_status_names[] = {"skipped", "passed", "failed", NULL};

static const ClinicField sample_result_fields[] = {
    CLINIC_FIELD(ClinicSampleResult, KEY, device),
    CLINIC_FIELD(ClinicSampleResult, KEY, name),
    CLINIC_FIELD_OF(ClinicSampleResult, ENUM, status, sample_status_names),
    CLINIC_FIELD(ClinicSampleResult, LINE, reason),
    CLINIC_FIELD(ClinicSampleResult, REAL, kernel_seconds),
    CLINIC_FIELD_OF(ClinicSampleResult, RECORD, outcome, &clinic_outcome_type),
};
CLINIC_DEFINE_RECORD(ClinicSampleResult, clinic_sample_result, sample_result_fields)
