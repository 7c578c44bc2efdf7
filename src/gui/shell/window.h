/* The main window: a sidebar, the page that is chosen in it, and the actions. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

#define CLINIC_TYPE_WINDOW (clinic_window_get_type())
G_DECLARE_FINAL_TYPE(ClinicWindow, clinic_window, CLINIC, WINDOW, AdwApplicationWindow)

/* Shows the report or, where that is NULL, this machine. */
GtkWindow *clinic_window_new(GtkApplication *application, GFile *report);
ClinicSession *clinic_window_get_session(ClinicWindow *self);
