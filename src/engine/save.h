/* Writes a file whole or not at all. */
#pragma once

#include "model/base.h"

/* Follows a symbolic link, and keeps the mode of a file that exists; `mode` is for a new one. On
 * failure the old file is as it was, and the error names the file and the cause. A device or a
 * pipe, such as /dev/stdout, is simply written to. */
gboolean clinic_save_file(const char *path, const char *bytes, gsize length, int mode,
                          GError **error);
