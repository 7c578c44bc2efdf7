/* The user's own kernel: an editor, and what each device's compiler makes of it. */
#pragma once

#include "gui/session.h"

#include <gtk/gtk.h>

GtkWidget *clinic_kernel_page_new(ClinicSession *session);
