#include "engine/save.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

/* These give 0 or an errno value. g_file_set_contents() would replace a link or a device, and
 * g_file_replace() overwrites in place where the folder is closed. */
static int write_and_close(int fd, const char *bytes, gsize length, gboolean durable)
{
    int cause = 0;

    while (length > 0 && !cause) {
        ssize_t written = write(fd, bytes, length);

        if (written >= 0) {
            bytes += written;
            length -= written;
        } else if (errno != EINTR) {
            cause = errno;
        }
    }
    if (!cause && durable && fsync(fd) != 0)
        cause = errno;
    return close(fd) != 0 && !cause ? errno : cause;
}

static int write_through(const char *path, const char *bytes, gsize length)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);

    return fd < 0 ? errno : write_and_close(fd, bytes, length, FALSE);
}

static int replace(const char *path, const struct stat *old, const char *bytes, gsize length,
                   int mode)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary = g_build_filename(folder, ".gpu-clinic-XXXXXX", NULL);

    if (old && access(path, W_OK) != 0)
        return errno;

    int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : mode);

    if (fd < 0)
        return errno;
    /* FAT has no modes, and that is no reason to give up. */
    if (old)
        fchmod(fd, old->st_mode & 0777);

    int cause = write_and_close(fd, bytes, length, TRUE);

    if (!cause && g_rename(temporary, path) != 0)
        cause = errno;
    if (cause)
        g_unlink(temporary);
    return cause;
}

gboolean clinic_save_file(const char *path, const char *bytes, gsize length, int mode,
                          GError **error)
{
    g_autofree char *target = realpath(path, NULL);
    struct stat old;
    gboolean exists = stat(path, &old) == 0;
    int cause = exists && !S_ISREG(old.st_mode)
                    ? write_through(path, bytes, length)
                    : replace(target ? target : path, exists ? &old : NULL, bytes, length, mode);

    if (cause) {
        g_autofree char *name = g_filename_display_name(path);

        /* Translators: a file, then a cause such as “Permission denied”. */
        g_set_error(error, CLINIC_ERROR, CLINIC_ERROR_FAILED, _("Could not write “%s”: %s"), name,
                    g_strerror(cause));
    }
    return !cause;
}
