#include "admin/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SET_ERROR(code)                                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_propagate_error(error, g_error_new_valist(CLINIC_ERROR, code, format, arguments));           \
    va_end(arguments)

gboolean clinic_admin_refuse(GError **error, const char *format, ...)
{
    SET_ERROR(CLINIC_ERROR_INPUT);
    return FALSE;
}

gboolean clinic_admin_fail(GError **error, const char *format, ...)
{
    SET_ERROR(CLINIC_ERROR_FAILED);
    return FALSE;
}

gboolean clinic_admin_fail_errno(GError **error, const char *subject)
{
    return clinic_admin_fail(error, "%s: %s", subject, g_strerror(errno));
}

uid_t clinic_admin_start_clean(void)
{
    /* pkexec sets this itself, and whoever else gets here is root already. */
    const char *caller = g_getenv("PKEXEC_UID");
    guint64 uid = getuid();

    if (caller)
        g_ascii_string_to_unsigned(caller, 10, 0, G_MAXUINT32 - 1, &uid, NULL);
    clearenv();
    g_setenv("PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", TRUE);
    g_setenv("LANG", "C.UTF-8", TRUE);
    umask(022);
    if (chdir("/") != 0)
        abort();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    return (uid_t)uid;
}
