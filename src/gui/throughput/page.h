/* Measures one device or all, and shows the figures side by side as they arrive. */
#pragma once

#include "gui/session.h"

#include <gtk/gtk.h>

GtkWidget *clinic_throughput_page_new(ClinicSession *session);
