#include "model/throughput-result.h"

static const ClinicField throughput_result_fields[] = {
    CLINIC_FIELD(ClinicThroughputResult, KEY, device),
    CLINIC_FIELD(ClinicThroughputResult, KEY, test),
    CLINIC_FIELD(ClinicThroughputResult, REAL, value),
    CLINIC_FIELD(ClinicThroughputResult, KEY, unit),
    CLINIC_FIELD(ClinicThroughputResult, REAL, spread),
    CLINIC_FIELD(ClinicThroughputResult, FLAG, verified),
    CLINIC_FIELD(ClinicThroughputResult, REAL, pageable),
    CLINIC_FIELD(ClinicThroughputResult, LINE, reason),
    CLINIC_FIELD_OF(ClinicThroughputResult, RECORD, outcome, &clinic_outcome_type),
};
CLINIC_DEFINE_RECORD(ClinicThroughputResult, clinic_throughput_result, throughput_result_fields)
