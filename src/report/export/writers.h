/* Each writer sets the verdicts and findings in its own way, and the details from the outline. */
#pragma once

#include "diagnose/diagnosis.h"

char *clinic_export_text(const ClinicDiagnosis *diagnosis);
char *clinic_export_markdown(const ClinicDiagnosis *diagnosis);
char *clinic_export_html(const ClinicDiagnosis *diagnosis);
