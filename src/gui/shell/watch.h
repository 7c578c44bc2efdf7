/* Rescans when device nodes or driver registrations change. */
#pragma once

#include "gui/session.h"

/* The watch lasts as long as the session. */
void clinic_watch_attach(ClinicSession *session);
