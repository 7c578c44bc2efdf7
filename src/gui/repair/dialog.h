/* Shows exactly what a fix, or its undoing, will change; does it on request; and says how it went.
 */
#pragma once

#include "engine/repair/history.h"
#include "gui/session.h"

#include <adwaita.h>

/* `parent` is any widget inside the window. Each copies what it is given. */
void clinic_apply_dialog_present(GtkWidget *parent, ClinicSession *session,
                                 const ClinicFinding *finding);
void clinic_undo_dialog_present(GtkWidget *parent, ClinicSession *session,
                                const ClinicAppliedFix *fix);

/* An "Apply…" button that opens the first, or NULL where GPU Clinic cannot apply the fix itself. */
GtkWidget *clinic_apply_button_new(ClinicSession *session, const ClinicFinding *finding);
