/* Runs gpu-clinic-admin: directly as root, otherwise through pkexec. */
#pragma once

#include <gio/gio.h>

/* Gives its standard output. A refusal by polkit is CLINIC_ERROR_REFUSED; where the helper itself
 * fails, the error is what it wrote to standard error. `arguments` ends in NULL. */
GBytes *clinic_admin_run(const char *const *arguments, GCancellable *cancellable, GError **error);
/* The same without privileges, for the verb `preview`. */
GBytes *clinic_admin_ask(const char *const *arguments, GError **error);
