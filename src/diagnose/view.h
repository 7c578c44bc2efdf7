/* The sentences that frame a diagnosis: its headline, and whose view it is. */
#pragma once

#include "diagnose/diagnosis.h"

char *clinic_view_headline(const ClinicDiagnosis *diagnosis);
GPtrArray *clinic_view_notes(const ClinicSnapshot *snapshot);
