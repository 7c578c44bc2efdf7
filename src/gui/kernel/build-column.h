/* One device's answer on the Kernel page. Its links activate "kernel.visit" with (line, column). */
#pragma once

#include "diagnose/diagnosis.h"
#include "model/build-result.h"

#include <gtk/gtk.h>

/* `result` is NULL while the device is still building. `shape` is the one to check, or NULL. */
GtkWidget *clinic_build_column_new(const ClinicDiagnosis *diagnosis, const ClinicDevice *device,
                                   const ClinicBuildResult *result, const ClinicShape *shape);
