/* The changes of environment that may leave a program only one device, and how to tell that one
 * did. Nothing here is believed until a probe has shown it. */
#pragma once

#include "diagnose/launch/target.h"

/* ClinicChange entries that each load one driver alone, the likeliest first. They include the
 * target's repair. */
GPtrArray *clinic_narrowing_by_driver(const ClinicSnapshot *snapshot,
                                      const ClinicLaunchTarget *target);
/* ClinicChange entries that each add one of the vendor's filters to `alone`, a probe that still
 * lists several devices. None shows a device that the user's own filter hides. */
GPtrArray *clinic_narrowing_by_filter(const ClinicSnapshot *snapshot,
                                      const ClinicLaunchTarget *target, const ClinicProbe *alone);

/* How many of the probe's devices look like the target. Twins that report no address all do. */
guint clinic_narrowing_count(const ClinicProbe *probe, const ClinicLaunchTarget *target);
gboolean clinic_narrowing_is_target(const ClinicDevice *device, const ClinicLaunchTarget *target);
