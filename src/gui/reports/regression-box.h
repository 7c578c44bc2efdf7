/* Says what has changed since a card last worked. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

/* Make one per session and keep it: it is also what stores the scans in which cards work. It is
 * invisible while it has nothing to say. */
GtkWidget *clinic_regression_box_new(ClinicSession *session);
