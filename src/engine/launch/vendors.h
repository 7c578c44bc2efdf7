/* Vendors folders that outlive this process, for programs that load OpenCL long after they start.
 */
#pragma once

#include "model/snapshot.h"

/* As clinic_trial_environment(), for a change that alters the set of drivers. The folder is
 * private to the user and named after its content, so there is one for each driver however often
 * it is used. */
char **clinic_lasting_environment(const ClinicSnapshot *snapshot, const ClinicChange *change,
                                  GError **error);
