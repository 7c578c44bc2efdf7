#include "diagnose/rules/rules.h"

void clinic_rules_apply(ClinicDiagnosis *diagnosis)
{
}
