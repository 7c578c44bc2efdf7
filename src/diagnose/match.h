/* Ties an OpenCL device to its card, by what the driver says and never by order. */
#pragma once

#include "model/snapshot.h"

typedef enum {
    CLINIC_MATCH_NONE,
    CLINIC_MATCH_PCI_BUS_INFO,
    CLINIC_MATCH_AMD_TOPOLOGY,
    CLINIC_MATCH_NVIDIA_BUS,
    CLINIC_MATCH_DEVICE_ID,
    CLINIC_MATCH_ONLY_CANDIDATE,
} ClinicMatch;

/* NULL for a CPU device, and wherever more than one card could be meant. `how` may be NULL. */
const ClinicGpu *clinic_match_device(const ClinicSnapshot *snapshot, const ClinicDevice *device,
                                     ClinicMatch *how);
/* Whether a device that could not be tied might still be this card. */
gboolean clinic_match_is_possible(const ClinicSnapshot *snapshot, const ClinicDevice *device,
                                  const ClinicGpu *gpu);
/* The name used in JSON, NULL for no match; and a translated phrase. */
const char *clinic_match_name(ClinicMatch how);
const char *clinic_match_label(ClinicMatch how);
