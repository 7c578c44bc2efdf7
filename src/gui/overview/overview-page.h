/* Answers the first question: can I compute on this GPU, and if not, what do I do? */
#pragma once

#include "gui/widgets/page.h"

GtkWidget *clinic_overview_page_new(ClinicSession *session);
