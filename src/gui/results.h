/* Keeps one sample or throughput result per device and name in a snapshot. */
#pragma once

#include "model/snapshot.h"

/* They copy the results, and leave out those of devices that the snapshot lacks. */
void clinic_results_merge_samples(ClinicSnapshot *snapshot, const GPtrArray *results);
void clinic_results_merge_throughput(ClinicSnapshot *snapshot, const GPtrArray *results);
