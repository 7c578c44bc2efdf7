/* What this account gets beside what the account of the snapshot's `other_view` gets. */
#pragma once

#include "diagnose/diagnosis.h"

#include <adwaita.h>

GtkWidget *clinic_two_views_new(const ClinicDiagnosis *diagnosis);
