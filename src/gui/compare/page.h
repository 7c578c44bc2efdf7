/* Platforms and devices side by side. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

GtkWidget *clinic_compare_page_new(ClinicSession *session);
