/* What the menu, the header bar and the shortcuts do, and when they may. */
#pragma once

#include "gui/shell/window.h"

void clinic_actions_install(ClinicWindow *window);
