/* A card as the kernel shows it: hardware, connection, driver and device nodes. */
#pragma once

#include "model/snapshot.h"

#include <adwaita.h>

void clinic_gpu_sections_add(GtkBox *column, const ClinicSnapshot *snapshot, const ClinicGpu *gpu);
