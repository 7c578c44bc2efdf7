/* The test behind every verdict: context, queue, build, run, read back, compare. */
#pragma once

#include "worker/compute.h"

/* `compute` needs its device, id and outcome. Its context stays open for further queries. */
void clinic_test_kernel_run(ClinicCompute *compute);
