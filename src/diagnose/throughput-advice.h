/* Turns surprising throughput figures into plain advice. Reads nothing but the diagnosis. */
#pragma once

#include "diagnose/diagnosis.h"

/* Translated paragraphs (char *), each naming its device. Empty where nothing stands out. */
GPtrArray *clinic_throughput_advice(const ClinicDiagnosis *diagnosis);
/* The best known name of a device, with its runtime where another device shares that name. */
char *clinic_throughput_device_name(const ClinicDiagnosis *diagnosis, const char *id);
/* The figure against the latest earlier one: 0.1 for a tenth more, NAN where there is none. */
double clinic_throughput_change(const ClinicThroughputResult *result);
