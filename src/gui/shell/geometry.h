/* Remembers the window's size in a key file: a GSettings schema would tie it to one prefix. */
#pragma once

#include <gtk/gtk.h>

/* Restores the size now, and saves it when the window is closed. */
void clinic_geometry_remember(GtkWindow *window);
