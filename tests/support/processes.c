#include "processes.h"

#include <string.h>
#include <unistd.h>

enum {
    POLL_US = 20 * 1000,
    PATIENCE_POLLS = 3000, /* A minute, which only a failing test spends */
};

/* Every process of a sandbox has its HOME or its TMPDIR; a dead one has no variables at all. */
static gboolean belongs_to(const ClinicSandbox *sandbox, const char *pid)
{
    g_autofree char *path = g_build_filename("/proc", pid, "environ", NULL);
    g_autofree char *variables = NULL;
    gsize size = 0;

    return g_ascii_isdigit(*pid) && g_ascii_strtoll(pid, NULL, 10) != getpid() &&
           g_file_get_contents(path, &variables, &size, NULL) &&
           memmem(variables, size, sandbox->root, strlen(sandbox->root));
}

guint clinic_sandbox_count_processes(const ClinicSandbox *sandbox)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    guint count = 0;

    for (const char *pid = NULL; (pid = g_dir_read_name(processes));)
        count += belongs_to(sandbox, pid);
    return count;
}

void clinic_assert_no_processes(const ClinicSandbox *sandbox)
{
    for (int i = 0; i < PATIENCE_POLLS && clinic_sandbox_count_processes(sandbox); i++)
        g_usleep(POLL_US);
    g_assert_cmpuint(clinic_sandbox_count_processes(sandbox), ==, 0);
}

void clinic_sandbox_await_file(const ClinicSandbox *sandbox, const char *name)
{
    g_autofree char *path = g_build_filename(sandbox->root, name, NULL);

    for (int i = 0; i < PATIENCE_POLLS && !g_file_test(path, G_FILE_TEST_EXISTS); i++)
        g_usleep(POLL_US);
    g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
}

guint clinic_count_entries(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    guint count = 0;

    g_assert_nonnull(entries);
    while (g_dir_read_name(entries))
        count++;
    return count;
}
