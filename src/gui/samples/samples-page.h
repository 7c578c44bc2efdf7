/* A grid of the sample kernels by devices. */
#pragma once

#include "gui/session.h"

#include <gtk/gtk.h>

GtkWidget *clinic_samples_page_new(ClinicSession *session);
