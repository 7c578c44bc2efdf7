/* What the root verbs share: their errors, and the process that they run in. */
#pragma once

#include "model/base.h"

#include <pwd.h>

/* Each sets the error and returns FALSE. A refusal is of a request that is not allowed. */
gboolean clinic_admin_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean clinic_admin_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean clinic_admin_fail_errno(GError **error, const char *subject);

/* Drops everything that was inherited from the caller, and returns the caller's user id. */
uid_t clinic_admin_start_clean(void);
