#include "model/journal/saved-file.h"

#include "model/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum {
    MAX_BYTES = 2 * 1024 * 1024,
    MAX_ATTRIBUTE_BYTES = 4096,
};

static const char *const kept_attributes[] = {"security.selinux", "system.posix_acl_access"};

static const ClinicField fields[] = {
    CLINIC_FIELD(ClinicSavedFile, KEY, path),         CLINIC_FIELD(ClinicSavedFile, INT, mode),
    CLINIC_FIELD(ClinicSavedFile, LINE, content),     CLINIC_FIELD(ClinicSavedFile, INT, uid),
    CLINIC_FIELD(ClinicSavedFile, INT, gid),          CLINIC_FIELD(ClinicSavedFile, INT, modified),
    CLINIC_FIELD(ClinicSavedFile, LINES, attributes), CLINIC_FIELD(ClinicSavedFile, LINE, left_as),
};
CLINIC_DEFINE_RECORD(ClinicSavedFile, clinic_saved_file, fields)

gboolean clinic_fail_errno(GError **error, const char *subject)
{
    g_set_error(error, CLINIC_ERROR, CLINIC_ERROR_FAILED, "%s: %s", subject, g_strerror(errno));
    return FALSE;
}

static void take_attributes(ClinicSavedFile *saved)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kept_attributes); i++) {
        guchar value[MAX_ATTRIBUTE_BYTES];
        ssize_t length = lgetxattr(saved->path, kept_attributes[i], value, sizeof value);
        g_autofree char *encoded = length > 0 ? g_base64_encode(value, length) : NULL;

        if (encoded)
            clinic_texts_add(saved->attributes, "%s=%s", kept_attributes[i], encoded);
    }
}

ClinicSavedFile *clinic_saved_file_take(const char *path, GError **error)
{
    g_autoptr(ClinicSavedFile) saved = clinic_saved_file_new();
    g_autofree char *bytes = NULL;
    gsize length = 0;
    struct stat status;

    g_free(saved->path);
    saved->path = g_strdup(path);
    saved->mode = 0;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || clinic_fail_errno(error, path) ? g_steal_pointer(&saved) : NULL;
    if (S_ISLNK(status.st_mode)) {
        bytes = g_file_read_link(path, error);
        length = bytes ? strlen(bytes) : 0;
    } else if (S_ISREG(status.st_mode) && status.st_size <= MAX_BYTES) {
        g_file_get_contents(path, &bytes, &length, error);
    } else {
        g_set_error(error, CLINIC_ERROR, CLINIC_ERROR_FAILED,
                    _("%s is too large, or not an ordinary file, so no copy of it can be kept."),
                    path);
    }
    if (!bytes)
        return NULL;
    saved->content = g_base64_encode((const guchar *)bytes, length);
    saved->mode = status.st_mode;
    saved->uid = status.st_uid;
    saved->gid = status.st_gid;
    saved->modified = status.st_mtime;
    take_attributes(saved);
    return g_steal_pointer(&saved);
}

static char *checksum(const ClinicSavedFile *saved)
{
    g_autofree char *state =
        g_strdup_printf("%o %s", (unsigned)saved->mode, saved->content ? saved->content : "");

    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, state, -1);
}

static char *checksum_now(const char *path)
{
    g_autoptr(ClinicSavedFile) now = clinic_saved_file_take(path, NULL);

    return now ? checksum(now) : NULL;
}

void clinic_saved_file_seal(ClinicSavedFile *saved)
{
    g_free(saved->left_as);
    saved->left_as = checksum_now(saved->path);
}

gboolean clinic_saved_file_is_original(const ClinicSavedFile *saved)
{
    g_autofree char *then = checksum(saved);
    g_autofree char *now = checksum_now(saved->path);

    return g_strcmp0(then, now) == 0;
}

gboolean clinic_saved_file_is_as_left(const ClinicSavedFile *saved)
{
    g_autofree char *now = checksum_now(saved->path);

    return now && g_strcmp0(saved->left_as, now) == 0;
}

/* Beside the file, under a name that no loader reads. */
static char *temporary_name(const char *path)
{
    return g_strdup_printf("%s.%08x~", path, g_random_int());
}

static gboolean write_private(const char *path, const char *bytes, gsize length)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "w");
    gboolean written =
        file && fwrite(bytes, 1, length, file) == length && fflush(file) == 0 && fsync(fd) == 0;

    return file && fclose(file) == 0 && written;
}

static gboolean put_in_place(gboolean ready, const char *temporary, const char *path,
                             GError **error)
{
    if (ready && rename(temporary, path) == 0)
        return TRUE;
    clinic_fail_errno(error, path);
    unlink(temporary);
    return FALSE;
}

gboolean clinic_file_replace(const char *path, const char *text, int mode, GError **error)
{
    g_autofree char *temporary = temporary_name(path);

    return put_in_place(write_private(temporary, text, strlen(text)) && chmod(temporary, mode) == 0,
                        temporary, path, error);
}

static gboolean restore_details(const ClinicSavedFile *saved, const char *path)
{
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = saved->modified}};

    if (geteuid() == 0 && lchown(path, saved->uid, saved->gid) != 0)
        return FALSE;
    if (S_ISREG(saved->mode) && chmod(path, saved->mode & ALLPERMS) != 0)
        return FALSE;
    CLINIC_EACH(const char, attribute, saved->attributes) {
        g_auto(GStrv) parts = g_strsplit(attribute, "=", 2);
        gsize length = 0;
        g_autofree guchar *value = parts[0] && parts[1] ? g_base64_decode(parts[1], &length) : NULL;

        if (value && lsetxattr(path, parts[0], value, length, 0) != 0 && errno != ENOTSUP)
            return FALSE;
    }
    return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0;
}

gboolean clinic_saved_file_restore(const ClinicSavedFile *saved, GError **error)
{
    if (!saved->mode)
        return unlink(saved->path) == 0 || errno == ENOENT || clinic_fail_errno(error, saved->path);

    gsize length = 0;
    g_autofree char *bytes = (char *)g_base64_decode(saved->content ? saved->content : "", &length);
    g_autofree char *target = g_strndup(bytes, length);
    g_autofree char *temporary = temporary_name(saved->path);
    gboolean made = S_ISLNK(saved->mode) ? symlink(target, temporary) == 0
                                         : write_private(temporary, bytes, length);

    return put_in_place(made && restore_details(saved, temporary), temporary, saved->path, error);
}
