#include "collect/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

const char *clinic_scratch_refusal(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, ".gpu-clinic-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);

    if (fd < 0)
        return strerrorname_np(errno);
    g_unlink(path);
    close(fd);
    return NULL;
}

const char *clinic_scratch_parent(void)
{
    const char *const places[] = {g_get_tmp_dir(), g_getenv("XDG_RUNTIME_DIR"), "/tmp", "/var/tmp",
                                  "/dev/shm",      g_get_user_cache_dir()};

    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (places[i] && g_path_is_absolute(places[i]) && !clinic_scratch_refusal(places[i]))
            return places[i];
    return NULL;
}

char *clinic_scratch_new(GError **error)
{
    const char *parent = clinic_scratch_parent();
    g_autofree char *folder = parent ? g_build_filename(parent, "gpu-clinic-XXXXXX", NULL) : NULL;

    if (folder && g_mkdtemp(folder))
        return g_steal_pointer(&folder);
    g_set_error_literal(error, CLINIC_ERROR, CLINIC_ERROR_FAILED,
                        _("No temporary folder can be written"));
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    g_remove(path);
    return 0;
}

void clinic_scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
