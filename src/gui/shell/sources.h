/* The ways to look at something other than this user's machine, and the banner that says so. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

void clinic_sources_choose_report(GtkWidget *window, ClinicSession *session);
void clinic_sources_paste(GtkWidget *window, ClinicSession *session);
void clinic_sources_choose_account(GtkWidget *window, ClinicSession *session);
/* Opens files and text that are dropped on the window. */
void clinic_sources_accept_drops(GtkWidget *window, ClinicSession *session);
/* It is hidden while the session is live. */
GtkWidget *clinic_sources_banner_new(ClinicSession *session);
