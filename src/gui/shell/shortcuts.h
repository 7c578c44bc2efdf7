/* The keyboard shortcuts, and the window that lists them. */
#pragma once

#include <adwaita.h>

void clinic_shortcuts_install(GtkApplication *application);
void clinic_shortcuts_present(GtkWidget *parent);
