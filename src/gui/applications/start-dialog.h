/* Chooses a device and an application, then starts it there or saves a launcher that does. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

/* The session must be live and have a diagnosis. Gives the dialog, which closes when it is done. */
GtkWindow *clinic_start_dialog_present(GtkWidget *parent, ClinicSession *session);
