/* Runs every rule, and leaves the findings and the wanted probes in the diagnosis. */
#pragma once

#include "diagnose/diagnosis.h"

void clinic_rules_apply(ClinicDiagnosis *diagnosis);
