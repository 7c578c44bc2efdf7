/* Finds what a program left behind. */
#pragma once

#include "sandbox.h"

/* The living processes, other than this one, that were started in the sandbox. */
guint clinic_sandbox_count_processes(const ClinicSandbox *sandbox);
/* A killed process takes a moment to go, so this waits for them before it fails. */
void clinic_assert_no_processes(const ClinicSandbox *sandbox);
/* Waits until a file exists under the root, such as a stand-in driver's mark. */
void clinic_sandbox_await_file(const ClinicSandbox *sandbox, const char *name);
guint clinic_count_entries(const char *folder);
