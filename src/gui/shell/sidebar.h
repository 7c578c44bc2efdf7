/* Lists the pages, then each GPU and each device that is tied to none. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

GtkWidget *clinic_sidebar_new(void);
/* `diagnosis` may be NULL. */
void clinic_sidebar_list_subjects(GtkWidget *sidebar, const ClinicDiagnosis *diagnosis);
void clinic_sidebar_mark(GtkWidget *sidebar, const char *id);
