#include "engine/repair/apply.h"

#include "engine/repair/history.h"
#include "model/text.h"

#include <glib/gi18n.h>

static gboolean apply_user_part(const ClinicRepairPlan *plan, gint64 id, GError **error)
{
    g_autoptr(ClinicJournalEntry) entry = clinic_journal_entry_new();
    g_autofree char *journal = clinic_repair_user_journal();

    entry->id =
        id ? id
           : MAX(clinic_journal_next_id(journal), clinic_journal_next_id(CLINIC_SYSTEM_JOURNAL));
    CLINIC_EACH(const ClinicFinding, finding, plan->findings)
        clinic_texts_add_once(entry->findings, finding->id);
    CLINIC_EACH(const ClinicEdit, edit, plan->user_edits)
        g_ptr_array_add(entry->edits, clinic_edit_copy(edit));
    return clinic_journal_apply(journal, entry, &clinic_file_editor, NULL, error);
}

/* Root's part goes first, since it is the one that may be refused. The two share an id. */
gboolean clinic_repair_apply(const ClinicRepairPlan *plan, GError **error)
{
    g_autoptr(ClinicJournalEntry) system = NULL;
    g_autoptr(GPtrArray) kept = clinic_texts_new();
    g_autoptr(GError) cause = NULL;

    if (plan->request->len) {
        system = clinic_repair_submit(plan, TRUE, error);
        if (!system)
            return FALSE;
    }
    if (!plan->user_edits->len || apply_user_part(plan, system ? system->id : 0, &cause))
        return TRUE;
    if (system && !clinic_repair_undo(system->id, kept, NULL))
        g_prefix_error(&cause, "%s ",
                       _("The changes to the system were made, and can be undone. "
                         "As for your own settings:"));
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

static gboolean same_subject(const ClinicFinding *a, const ClinicFinding *b)
{
    CLINIC_EACH(const char, subject, a->subjects)
        if (clinic_texts_contain(b->subjects, subject))
            return TRUE;
    return !a->subjects->len && !b->subjects->len;
}

static gboolean waits(const ClinicFinding *finding)
{
    CLINIC_EACH(const ClinicAction, action, finding->fix->actions)
        if (action->verb == CLINIC_VERB_SET_VARIABLE)
            return TRUE;
    return finding->fix->needs != CLINIC_NEEDS_NOTHING;
}

static ClinicRepairEffect judge_finding(const ClinicFinding *fixed, const ClinicDiagnosis *after)
{
    if (waits(fixed))
        return CLINIC_REPAIR_WAITING;
    CLINIC_EACH(const ClinicFinding, finding, after->findings)
        if (g_str_equal(finding->id, fixed->id) && g_strcmp0(finding->title, fixed->title) == 0 &&
            same_subject(finding, fixed))
            return CLINIC_REPAIR_NO_HELP;
    CLINIC_EACH(const char, subject, fixed->subjects) {
        const ClinicGpuStatus *gpu = clinic_diagnosis_find_gpu(after, subject);

        if (gpu && !clinic_verdict_is_usable(gpu->verdict))
            return CLINIC_REPAIR_MORE_NEEDED;
    }
    return CLINIC_REPAIR_HELPED;
}

ClinicRepairEffect clinic_repair_judge(const ClinicRepairPlan *plan, const ClinicDiagnosis *after)
{
    ClinicRepairEffect worst = CLINIC_REPAIR_HELPED;

    if (!after || after->snapshot->depth != CLINIC_DEPTH_TESTED)
        return CLINIC_REPAIR_UNCHECKED;
    CLINIC_EACH(const ClinicFinding, finding, plan->findings) {
        ClinicRepairEffect effect = judge_finding(finding, after);

        /* The other problem may be the one that is waiting. */
        if (effect == CLINIC_REPAIR_MORE_NEEDED && plan->needs != CLINIC_NEEDS_NOTHING)
            effect = CLINIC_REPAIR_WAITING;
        worst = MAX(worst, effect);
    }
    return worst;
}

const char *clinic_repair_effect_name(ClinicRepairEffect effect)
{
    static const char *const names[] = {"unchecked", "helped", "waiting", "more-needed", "no-help"};

    return names[effect];
}

static const char *describe_wait(const ClinicRepairPlan *plan)
{
    if (plan->needs == CLINIC_NEEDS_REBOOT)
        return _("The fix is applied, and takes effect after a reboot.");
    if (plan->user_edits->len)
        return _("The fix is applied, and takes effect when you next log in to a desktop that "
                 "systemd starts, such as GNOME or Plasma. Elsewhere, as over ssh, set the "
                 "variable in your shell’s profile too.");
    return _("The fix is applied, and takes effect once you have logged out and in again.");
}

const char *clinic_repair_effect_describe(const ClinicRepairPlan *plan, ClinicRepairEffect effect)
{
    switch (effect) {
    case CLINIC_REPAIR_HELPED:
        return _("The fix is applied, and a new check shows that it helped.");
    case CLINIC_REPAIR_WAITING:
        return describe_wait(plan);
    case CLINIC_REPAIR_MORE_NEEDED:
        return _(
            "The fix removed this cause, but something else still keeps the GPU from working.");
    case CLINIC_REPAIR_NO_HELP:
        return _("The fix is applied, but a new check finds the same problem. You can undo it.");
    default:
        return _("The fix is applied, but the check afterwards did not finish.");
    }
}
