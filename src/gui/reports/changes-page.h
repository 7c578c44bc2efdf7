/* What differs between the snapshot that is shown and a report that the user chooses. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

GtkWidget *clinic_changes_page_new(ClinicSession *session);
