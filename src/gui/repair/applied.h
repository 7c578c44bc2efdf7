/* The fixes that are in force on this machine, each with an Undo button. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

/* It follows the session, and hides itself where that is not live or there is nothing to list. */
GtkWidget *clinic_applied_fixes_new(ClinicSession *session);
