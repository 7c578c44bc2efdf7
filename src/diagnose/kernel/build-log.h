/* Reads the build logs of different compilers into one form. */
#pragma once

#include "model/build-result.h"

/* Appends a ClinicLogEntry to `entries` for each message. Gives the log with each of those
 * rewritten as FILE:LINE:COLUMN: SEVERITY: TEXT, where the source is called `name` and lies in
 * `folder`. */
char *clinic_build_log_read(const char *log, const char *name, const char *folder,
                            GPtrArray *entries);
