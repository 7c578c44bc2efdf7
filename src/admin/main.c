/* gpu-clinic-admin: the only program that runs as root. See docs/root.md. */
#include "admin/scan.h"
#include "admin/system.h"
#include "model/paths.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <unistd.h>

static gboolean run(char **arguments, GError **error)
{
    if (g_strcmp0(arguments[0], "scan") != 0)
        return clinic_admin_refuse(
            error, _("This program is a part of GPU Clinic. Run gpu-clinic instead."));
    if (geteuid() != 0)
        return clinic_admin_refuse(error, _("This step needs root."));
    return clinic_admin_scan(arguments, error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    /* The language of its own messages is all that it keeps of the caller's environment. */
    clinic_locale_init();
    clinic_admin_start_clean();
    if (run(argv + MIN(argc, 1), &error))
        return 0;

    g_autofree char *message = clinic_text_clean(error->message, -1);

    g_printerr("%s\n", g_strstrip(message));
    return g_error_matches(error, CLINIC_ERROR, CLINIC_ERROR_FAILED) ? 1 : 2;
}
