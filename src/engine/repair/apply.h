/* Applies a plan, and judges by a new diagnosis whether it helped. */
#pragma once

#include "engine/repair/plan.h"

/* All or nothing. Blocks while polkit asks. */
gboolean clinic_repair_apply(const ClinicRepairPlan *plan, GError **error);

typedef enum {
    CLINIC_REPAIR_UNCHECKED, /* The scan afterwards failed or was cancelled */
    CLINIC_REPAIR_HELPED,
    CLINIC_REPAIR_WAITING,     /* For a new login or a reboot */
    CLINIC_REPAIR_MORE_NEEDED, /* Its findings are gone, but their GPUs have another problem */
    CLINIC_REPAIR_NO_HELP,
} ClinicRepairEffect;

/* `after` may be NULL. */
ClinicRepairEffect clinic_repair_judge(const ClinicRepairPlan *plan, const ClinicDiagnosis *after);
const char *clinic_repair_effect_name(ClinicRepairEffect effect); /* As in JSON */
/* Translated sentences. */
const char *clinic_repair_effect_describe(const ClinicRepairPlan *plan, ClinicRepairEffect effect);
