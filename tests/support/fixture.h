/* Snapshots for testing a rule with a few lines of data. */
#pragma once

#include "diagnose/diagnosis.h"

/* A healthy machine with one card ("amd", "intel" or "nvidia"), then edited. Edits are separated
 * by "|". Each is a dotted path into the JSON form, "=", and a JSON value in which single quotes
 * stand for double ones; an index one past the end of a list appends. */
ClinicSnapshot *clinic_fixture_new(const char *machine, const char *edits);

/* Answers the probes that the diagnosis asks for, as a scan would. One whose change, in JSON,
 * holds `cure` sees the healthy machine's devices; any other sees what the snapshot saw. `cure`
 * may be NULL. */
ClinicDiagnosis *clinic_fixture_diagnose(ClinicSnapshot *snapshot, const char *machine,
                                         const char *cure);
