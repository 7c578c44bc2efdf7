/* Saves or copies what the session shows as a report, after a preview. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

/* `parent` is any widget inside a window. */
void clinic_export_dialog_present(GtkWidget *parent, ClinicSession *session);
