/* One test as a bar chart, with a bar for each device. */
#pragma once

#include "diagnose/diagnosis.h"

#include <gtk/gtk.h>

/* Replaces the children of `box`, and hides it while the test has no result. */
void clinic_throughput_chart_fill(GtkBox *box, const ClinicDiagnosis *diagnosis,
                                  const ClinicThroughputTest *test);
